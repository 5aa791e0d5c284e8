import type { ReactNode } from "react";
import { setLanguageAction } from "@/app/(dashboard)/account/actions";
import { LANGUAGES } from "@/lib/language/languages";
import { t } from "@/lib/language/translate";
import { useMe } from "../data/api";
import { useCommand } from "../data/use-command";
import { Section } from "../ui/page";
import { Segmented } from "../ui/segmented";

export function LanguageChoice(): ReactNode {
  const command = useCommand();
  return (
    <Section
      title={t("Language")}
      description={
        command.failure?.detail ?? t("For screens and mail. Times are in your browser's time zone.")
      }
    >
      <Segmented
        label={t("Language")}
        options={{ browser: t("As the browser"), ...LANGUAGES }}
        value={useMe().language ?? "browser"}
        onChange={(chosen) =>
          command.run(
            () => setLanguageAction({ language: chosen === "browser" ? null : chosen }),
            () => location.reload(),
          )
        }
      />
    </Section>
  );
}

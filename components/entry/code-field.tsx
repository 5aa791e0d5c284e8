import type { ReactNode } from "react";
import { t } from "@/lib/language/translate";
import { Field, Input } from "../ui/field";

/** Not numeric, since a phone's number pad could not type a backup code. */
export function CodeField({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  return (
    <Field name="code" label={t("Code")} hint={t("From your authenticator app, or a backup code.")}>
      <Input autoComplete="one-time-code" autoCapitalize="none" spellCheck={false} autoFocus={autoFocus} />
    </Field>
  );
}

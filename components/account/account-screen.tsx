"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { changePasswordAction, setLanguageAction, setThemeAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import type { SignInMethods } from "@/lib/auth/two-factor";
import { LANGUAGES, type Phrase, phrase, t } from "@/lib/language";
import { useMe } from "../data/api";
import { useCommand } from "../data/use-command";
import { NewPasswordField } from "../entry/credential-fields";
import { reloadInLanguage } from "../entry/language-switch";
import { MailChoice } from "../notifications/mail-choice";
import { PaymentDetails } from "../payouts/payment-details";
import { Absences } from "../people/absences";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { PasswordField } from "../ui/labelled-fields";
import { Page, Section } from "../ui/page";
import { Segmented } from "../ui/segmented";
import type { Theme } from "./themes";
import { Tokens } from "./tokens";
import { TwoFactor } from "./two-factor";

const THEME_NAMES: Record<Theme, Phrase> = {
  system: phrase("System"),
  light: phrase("Light"),
  dark: phrase("Dark"),
};

function PasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <FormDialog
      title={t("Change your password")}
      description={t("This signs you out on your other devices.")}
      confirm={t("Change password")}
      submit={(values) => changePasswordAction(values)}
      onDone={() => {
        toast.success(t("Password changed"));
        onClose();
      }}
      onClose={onClose}
    >
      <PasswordField name="currentPassword" label={t("Current password")} />
      <NewPasswordField name="newPassword" label={t("New password")} />
    </FormDialog>
  );
}

function LanguageChoice(): ReactNode {
  const command = useCommand();
  const about = t("For screens and email. Times are in your browser's time zone.");
  return (
    <Section title={t("Language")} description={command.failure?.detail ?? about}>
      <Segmented
        label={t("Language")}
        options={{ browser: t("As the browser"), ...LANGUAGES }}
        value={useMe().language ?? "browser"}
        onChange={(chosen) =>
          command.run(
            () => setLanguageAction({ language: chosen === "browser" ? null : chosen }),
            () => reloadInLanguage(null),
          )
        }
      />
    </Section>
  );
}

type AccountScreenProps = { signIn: SignInMethods; tokens: TokenView[]; theme: Theme };

export function AccountScreen({ signIn, tokens, theme }: AccountScreenProps): ReactNode {
  const { name, email, managerName } = useMe();
  const command = useCommand();
  const [changingPassword, setChangingPassword] = useState(false);
  return (
    <Page
      narrow
      title={name}
      description={managerName ? t("{email} · Reports to {managerName}", { email, managerName }) : email}
      action={
        signIn.hasPassword && (
          <Button onClick={() => setChangingPassword(true)}>{t("Change password")}</Button>
        )
      }
    >
      <PaymentDetails />
      <MailChoice />
      <Absences />
      <TwoFactor {...signIn} />
      <Tokens tokens={tokens} />
      <LanguageChoice />
      <Section title={t("Appearance")}>
        <Segmented
          label={t("Theme")}
          options={THEME_NAMES}
          value={theme}
          onChange={(chosen) => command.run(() => setThemeAction(chosen))}
        />
      </Section>
      {changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
    </Page>
  );
}

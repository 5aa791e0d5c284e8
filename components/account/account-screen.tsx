"use client";

import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { changePasswordAction, setThemeAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import type { SignInMethods } from "@/lib/auth/two-factor";
import { type Phrase, phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { useMe } from "../data/api";
import { useCommand } from "../data/use-command";
import { NewPasswordField } from "../entry/new-password-field";
import { MailChoice } from "../notifications/mail-choice";
import { PaymentDetails } from "../payouts/payment-details";
import { Absences } from "../people/absences";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Page, Section } from "../ui/page";
import { Segmented } from "../ui/segmented";
import { LanguageChoice } from "./language-choice";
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
      description={t("Your other devices are signed out.")}
      confirm={t("Change password")}
      submit={(values) => changePasswordAction(values)}
      onDone={() => {
        toast.success(t("Password changed"));
        onClose();
      }}
      onClose={onClose}
    >
      <Field name="currentPassword" label={t("Current password")}>
        <Input type="password" autoComplete="current-password" />
      </Field>
      <NewPasswordField name="newPassword" label={t("New password")} />
    </FormDialog>
  );
}

export function AccountScreen({
  signIn,
  tokens,
  theme,
}: {
  signIn: SignInMethods;
  tokens: TokenView[];
  theme: Theme;
}): ReactNode {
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

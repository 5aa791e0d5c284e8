import type { ReactNode } from "react";
import { createTokenAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import { type Phrase, phrase, t } from "@/lib/language";
import { ConfirmPasswordField } from "../entry/credential-fields";
import { LabelledOptions } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { CheckboxGroup, InputField, SelectField } from "../ui/labelled-fields";

export const SCOPES: Record<TokenView["scopes"][number], { label: Phrase; hint: Phrase }> = {
  read: { label: phrase("Read"), hint: phrase("See what you can see.") },
  file: {
    label: phrase("File requests"),
    hint: phrase("Submit, change and withdraw your requests, and write comments."),
  },
  decide: { label: phrase("Decide"), hint: phrase("Approve, reject and reopen requests in your name.") },
  manage: {
    label: phrase("Manage"),
    hint: phrase("Everything else that you may do, such as payouts, people and settings."),
  },
  ask: {
    label: phrase("Ask people"),
    hint: phrase("Put an agent's questions in the inbox, and read the answers. It cannot answer them."),
  },
};

const LIFETIMES = [7, 30, 90, 365];

export function NewTokenDialog(dialog: { onDone(secret: string): void; onClose(): void }): ReactNode {
  return (
    <FormDialog
      title={t("New API token")}
      confirm={t("Create token")}
      submit={(values, data) =>
        createTokenAction({ ...values, days: Number(values.days), scopes: data.getAll("scopes") })
      }
      {...dialog}
    >
      <InputField name="name" label={t("What is it for?")} autoComplete="off" />
      <CheckboxGroup
        name="scopes"
        label={t("What may it do?")}
        options={SCOPES}
        defaultValues={["read", "file"]}
      />
      <SelectField name="days" label={t("Expires after")} defaultValue={90}>
        <LabelledOptions entries={LIFETIMES.map((days) => [days, t("{days} days", { days })])} />
      </SelectField>
      <ConfirmPasswordField />
    </FormDialog>
  );
}

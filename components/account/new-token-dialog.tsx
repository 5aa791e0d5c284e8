import type { ReactNode } from "react";
import { useState } from "react";
import { createTokenAction } from "@/app/(dashboard)/account/actions";
import { ASSISTANT_SCOPES } from "@/lib/auth/assistant-scopes";
import type { TokenView } from "@/lib/auth/tokens";
import { type Phrase, phrase, t } from "@/lib/language";
import { ConfirmPasswordField } from "../entry/credential-fields";
import { Checkbox, LabelledOptions } from "../ui/field";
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

interface NewTokenDialogProps {
  onDone(made: { secret: string; assistant: boolean }): void;
  onClose(): void;
}

export function NewTokenDialog({ onDone, onClose }: NewTokenDialogProps): ReactNode {
  const [assistant, setAssistant] = useState(false);
  const offered = assistant
    ? ASSISTANT_SCOPES.map((scope) => [scope, SCOPES[scope]])
    : Object.entries(SCOPES);
  return (
    <FormDialog
      title={t("New API token")}
      confirm={t("Create token")}
      submit={(values, data) =>
        createTokenAction({ ...values, assistant, days: Number(values.days), scopes: data.getAll("scopes") })
      }
      onDone={(secret) => onDone({ secret, assistant })}
      onClose={onClose}
    >
      <InputField name="name" label={t("What is it for?")} autoComplete="off" />
      <Checkbox
        label={t("An AI assistant will use it")}
        hint={t("What it files is marked as filed by an assistant. It can never approve or pay.")}
        checked={assistant}
        onChange={(event) => setAssistant(event.target.checked)}
      />
      <CheckboxGroup
        name="scopes"
        label={t("What may it do?")}
        options={Object.fromEntries(offered)}
        defaultValues={["read", "file"]}
      />
      <SelectField name="days" label={t("Expires after")} defaultValue={90}>
        <LabelledOptions entries={LIFETIMES.map((days) => [days, t("{days} days", { days })])} />
      </SelectField>
      <ConfirmPasswordField />
    </FormDialog>
  );
}

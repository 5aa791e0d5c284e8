import type { ReactNode } from "react";
import { createTokenAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import { type Phrase, phrase } from "@/lib/language/phrase";
import { say, t } from "@/lib/language/translate";
import { Checkbox, Field, Input, Select } from "../ui/field";
import { FieldError } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { ConfirmPasswordField } from "./confirm-password-field";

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
};

const LIFETIMES = [7, 30, 90, 365];

export function NewTokenDialog({
  onDone,
  onClose,
}: {
  onDone(secret: string): void;
  onClose(): void;
}): ReactNode {
  return (
    <FormDialog
      title={t("New API token")}
      confirm={t("Create token")}
      submit={(values, data) =>
        createTokenAction({ ...values, days: Number(values.days), scopes: data.getAll("scopes") })
      }
      onDone={onDone}
      onClose={onClose}
    >
      <Field name="name" label={t("What is it for?")}>
        <Input autoComplete="off" />
      </Field>
      <fieldset className="grid gap-2.5">
        <legend className="mb-2 font-medium text-[13px]">{t("What may it do?")}</legend>
        {Object.entries(SCOPES).map(([scope, { label, hint }]) => (
          <Checkbox
            key={scope}
            name="scopes"
            value={scope}
            defaultChecked={scope === "read" || scope === "file"}
            label={say(label)}
            hint={say(hint)}
          />
        ))}
        <FieldError name="scopes" />
      </fieldset>
      <Field name="days" label={t("Expires after")}>
        <Select defaultValue={90}>
          {LIFETIMES.map((days) => (
            <option key={days} value={days}>
              {t("{days} days", { days })}
            </option>
          ))}
        </Select>
      </Field>
      <ConfirmPasswordField />
    </FormDialog>
  );
}

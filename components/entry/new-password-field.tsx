import type { ReactNode } from "react";
import { t } from "@/lib/language/translate";
import { Field, Input } from "../ui/field";

export function NewPasswordField({
  name = "password",
  label = t("Password"),
}: {
  name?: string;
  label?: string;
}): ReactNode {
  return (
    <Field name={name} label={label} hint={t("At least 10 characters.")}>
      <Input type="password" autoComplete="new-password" />
    </Field>
  );
}

import type { ReactNode } from "react";
import { Field, Input } from "../ui/field";

export function NewPasswordField({
  name = "password",
  label = "Password",
}: {
  name?: string;
  label?: string;
}): ReactNode {
  return (
    <Field name={name} label={label} hint="At least 10 characters.">
      <Input type="password" autoComplete="new-password" />
    </Field>
  );
}

import type { ReactNode } from "react";
import { t } from "@/lib/language/translate";
import { Field, Input } from "../ui/field";

/** For a change that a stolen session must not be enough for. */
export function ConfirmPasswordField(): ReactNode {
  return (
    <Field
      name="password"
      label={t("Your password")}
      hint={t("Not needed within ten minutes of signing in.")}
    >
      <Input type="password" autoComplete="current-password" />
    </Field>
  );
}

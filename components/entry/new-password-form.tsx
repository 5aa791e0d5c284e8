"use client";

import type { ReactNode } from "react";
import { t } from "@/lib/language/translate";
import type { Result } from "@/lib/platform/problem";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

interface NewPasswordFormProps {
  token: string;
  email: string;
  /** An invitation signs its person in. A reset does not. */
  joining?: boolean;
  action(input: unknown): Promise<Result<unknown>>;
}

/** Where an invitation, a reset link or a recovery link leads. */
export function NewPasswordForm({ token, email, joining, action }: NewPasswordFormProps): ReactNode {
  const command = useCommand();
  return (
    <Form
      failure={command.failure}
      onSubmit={({ password }) =>
        command.run(
          () => action({ token, password }),
          () => location.replace(joining ? "/" : "/sign-in?changed=password"),
        )
      }
      footer={
        <Button type="submit" variant="primary" busy={command.pending} className="w-full">
          {joining ? t("Join") : t("Set password")}
        </Button>
      }
    >
      <Field name="email" label={t("Email")}>
        <Input readOnly value={email} autoComplete="username" />
      </Field>
      <NewPasswordField label={joining ? t("Password") : t("New password")} />
    </Form>
  );
}

"use client";

import type { ReactNode } from "react";
import type { Result } from "@/lib/platform/problem";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

interface NewPasswordFormProps {
  token: string;
  email: string;
  action(input: unknown): Promise<Result<void>>;
}

/** Where a reset link or a recovery link leads. */
export function NewPasswordForm({ token, email, action }: NewPasswordFormProps): ReactNode {
  const command = useCommand();
  return (
    <Form
      failure={command.failure}
      onSubmit={({ password }) =>
        command.run(
          () => action({ token, password }),
          () => location.replace("/sign-in?changed=password"),
        )
      }
      footer={
        <Button type="submit" variant="primary" busy={command.pending} className="w-full">
          Set password
        </Button>
      }
    >
      <Field name="email" label="Email">
        <Input readOnly value={email} autoComplete="username" />
      </Field>
      <NewPasswordField label="New password" />
    </Form>
  );
}

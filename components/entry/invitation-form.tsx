"use client";

import type { ReactNode } from "react";
import { acceptInvitationAction } from "@/app/(entry)/actions";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

export function InvitationForm({ token, email }: { token: string; email: string }): ReactNode {
  const command = useCommand();
  return (
    <Form
      failure={command.failure}
      onSubmit={({ password }) =>
        command.run(
          () => acceptInvitationAction({ token, password }),
          () => location.assign("/"),
        )
      }
      footer={
        <Button type="submit" variant="primary" busy={command.pending} className="w-full">
          Join
        </Button>
      }
    >
      <Field name="email" label="Email">
        <Input readOnly value={email} autoComplete="username" />
      </Field>
      <NewPasswordField />
    </Form>
  );
}

"use client";

import type { ReactNode } from "react";
import { signInAction } from "@/app/(entry)/actions";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";

export function SignInForm({ destination }: { destination: string }): ReactNode {
  const command = useCommand();
  return (
    <Form
      failure={command.failure}
      onSubmit={(values) =>
        command.run(
          () => signInAction(values),
          () => location.assign(destination),
        )
      }
      footer={
        <Button type="submit" variant="primary" busy={command.pending} className="w-full">
          Sign in
        </Button>
      }
    >
      <Field name="email" label="Email">
        <Input type="email" autoComplete="username" />
      </Field>
      <Field name="password" label="Password">
        <Input type="password" autoComplete="current-password" />
      </Field>
    </Form>
  );
}

"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { signInAction } from "@/app/(entry)/actions";
import { t } from "@/lib/language/translate";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { rich } from "../ui/rich";
import { CodeField } from "./code-field";

type Values = Record<string, string>;

/** `children` stand above the first step. */
export function SignInForm({
  destination,
  children,
}: {
  destination: string;
  children?: ReactNode;
}): ReactNode {
  const command = useCommand();
  // The address and password, once they have been found right and a code is wanted too.
  const [accepted, setAccepted] = useState<Values | null>(null);
  const submit = (values: Values): unknown =>
    command.run(
      () => signInAction({ ...accepted, ...values }),
      (outcome) => (outcome === "needs_code" ? setAccepted(values) : location.assign(destination)),
    );
  const footer = (
    <Button type="submit" variant="primary" busy={command.pending} className="w-full">
      {t("Sign in")}
    </Button>
  );

  if (accepted) {
    const back = (): void => {
      command.reset();
      setAccepted(null);
    };
    return (
      <div className="grid grid-cols-1 gap-4">
        <p>
          {rich("{email} uses two-step sign-in.", {
            email: <span className="wrap-anywhere font-medium">{accepted.email}</span>,
          })}
        </p>
        <Form key="code" failure={command.failure} onSubmit={submit} footer={footer}>
          <CodeField autoFocus />
        </Form>
        <button type="button" className="link justify-self-start" onClick={back}>
          {t("Use another account")}
        </button>
      </div>
    );
  }
  return (
    <div className="grid grid-cols-1 gap-4">
      {children}
      <Form key="password" failure={command.failure} onSubmit={submit} footer={footer}>
        <Field name="email" label={t("Email")}>
          <Input type="email" autoComplete="username" />
        </Field>
        <Field name="password" label={t("Password")}>
          <Input type="password" autoComplete="current-password" />
        </Field>
      </Form>
      <Link href="/reset-password" className="link justify-self-start">
        {t("Forgot your password?")}
      </Link>
    </div>
  );
}

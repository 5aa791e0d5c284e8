"use client";

import { type ReactNode, useState } from "react";
import { requestResetAction } from "@/app/(entry)/actions";
import { t } from "@/lib/language/translate";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";

export function ResetRequestForm(): ReactNode {
  const command = useCommand();
  const [asked, setAsked] = useState<string>();
  return (
    <Form
      failure={command.failure}
      onSubmit={({ email }) => {
        setAsked(undefined);
        void command.run(
          () => requestResetAction({ email }),
          () => setAsked(email),
        );
      }}
      footer={
        <Button type="submit" variant="primary" busy={command.pending} className="w-full">
          {t("Send link")}
        </Button>
      }
    >
      <Field name="email" label={t("Email")}>
        <Input type="email" autoComplete="username" />
      </Field>
      {asked && (
        <Notice>
          <p role="status" className="wrap-anywhere">
            {t(
              "If {asked} has an account, mail is on its way. If none comes, look in your spam folder or ask an admin.",
              { asked },
            )}
          </p>
        </Notice>
      )}
    </Form>
  );
}

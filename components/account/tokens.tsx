import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { createTokenAction, revokeTokenAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import { Button } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Dialog } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Section } from "../ui/page";
import { Moment } from "../ui/values";

type Open = { step: "name" } | { step: "copy"; secret: string } | { step: "revoke"; token: TokenView } | null;

export function Tokens({ tokens }: { tokens: TokenView[] }): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState<Open>(null);
  const onClose = (): void => setOpen(null);
  const changed = (next: Open): void => {
    setOpen(next);
    router.refresh();
  };
  return (
    <Section
      title="API tokens"
      description={
        <>
          A token can do all that you can.{" "}
          <a href="/api-reference" className="link underline">
            API reference
          </a>
        </>
      }
      action={<Button onClick={() => setOpen({ step: "name" })}>New token</Button>}
    >
      <ul className="panel divide-y">
        {tokens.length === 0 && <li className="px-4 py-3 text-soft">You have no tokens.</li>}
        {tokens.map((token) => (
          <li key={token.id} className="flex items-center justify-between gap-4 px-4 py-3">
            <div>
              <p className="font-medium">{token.name}</p>
              <p className="text-[13px] text-soft">
                Ends in <code>{token.hint}</code> · made <Moment at={token.createdAt} />
              </p>
            </div>
            <Button
              variant="quiet"
              aria-label={`Revoke ${token.name}`}
              onClick={() => setOpen({ step: "revoke", token })}
            >
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      {open?.step === "name" && (
        <FormDialog
          title="New API token"
          confirm="Create token"
          submit={(values) => createTokenAction(values)}
          onDone={(secret) => changed({ step: "copy", secret })}
          onClose={onClose}
        >
          <Field name="name" label="What is it for?">
            <Input autoComplete="off" />
          </Field>
        </FormDialog>
      )}
      {open?.step === "copy" && (
        <Dialog title="Copy your token" description="It is shown only this once." onClose={onClose}>
          <CopyBox label="API token" value={open.secret} />
        </Dialog>
      )}
      {open?.step === "revoke" && (
        <FormDialog
          danger
          title={`Revoke “${open.token.name}”`}
          description="Anything that uses it stops working at once."
          confirm="Revoke"
          submit={() => revokeTokenAction(open.token.id)}
          onDone={() => changed(null)}
          onClose={onClose}
        />
      )}
    </Section>
  );
}

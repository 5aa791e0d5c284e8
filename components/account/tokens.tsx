import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { revokeTokenAction } from "@/app/(dashboard)/account/actions";
import type { TokenView } from "@/lib/auth/tokens";
import { say, t } from "@/lib/language";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Dialog } from "../ui/dialog";
import { FormDialog } from "../ui/form-dialog";
import { Section } from "../ui/page";
import { rich } from "../ui/rich";
import { Moment } from "../ui/values";
import { NewTokenDialog, SCOPES } from "./new-token-dialog";

type Open =
  | { step: "name" }
  | { step: "copy"; secret: string; assistant: boolean }
  | { step: "revoke"; token: TokenView }
  | null;

function Expiry({ at }: { at: string | null }): ReactNode {
  if (!at) return t("never expires");
  const when = <Moment at={at} />;
  return new Date(at) < new Date() ? (
    <span className="text-warn">{rich("expired {when}", { when })}</span>
  ) : (
    rich("expires {when}", { when })
  );
}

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
      title={t("API tokens")}
      description={rich("A token lets a program act in your name. <link>API reference</link>", {
        link: (words) => (
          <a href="/api-reference" className="link underline">
            {words}
          </a>
        ),
      })}
      action={<Button onClick={() => setOpen({ step: "name" })}>{t("New token")}</Button>}
    >
      <ul className="panel divide-y">
        {tokens.length === 0 && <li className="px-4 py-3 text-soft">{t("You have no tokens.")}</li>}
        {tokens.map((token) => (
          <li key={token.id} className="flex items-center justify-between gap-4 px-4 py-3">
            <div>
              <p className="font-medium">
                {token.name} {token.assistant && <Badge>{t("Assistant")}</Badge>}
              </p>
              <p className="text-[13px] text-soft">
                {rich("Ends in {code} · made {when}", {
                  code: <code>{token.hint}</code>,
                  when: <Moment at={token.createdAt} />,
                })}
              </p>
              <p className="text-[13px] text-soft">
                {token.scopes.map((scope) => say(SCOPES[scope].label)).join(", ")} ·{" "}
                <Expiry at={token.expiresAt} />
              </p>
            </div>
            <Button
              variant="quiet"
              aria-label={t("Revoke {name}", { name: token.name })}
              onClick={() => setOpen({ step: "revoke", token })}
            >
              {t("Revoke")}
            </Button>
          </li>
        ))}
      </ul>
      {open?.step === "name" && (
        <NewTokenDialog onDone={(made) => changed({ step: "copy", ...made })} onClose={onClose} />
      )}
      {open?.step === "copy" && (
        <Dialog title={t("Copy your token")} description={t("It is shown only this once.")} onClose={onClose}>
          <CopyBox label={t("API token")} value={open.secret} />
          {open.assistant && (
            <div className="mt-4 grid gap-2">
              <p className="text-soft">
                {t("In your assistant, add an MCP server with this address, and give it the token.")}
              </p>
              <CopyBox label={t("MCP address")} value={`${window.location.origin}/mcp`} />
            </div>
          )}
        </Dialog>
      )}
      {open?.step === "revoke" && (
        <FormDialog
          danger
          title={t("Revoke “{name}”", { name: open.token.name })}
          description={t("Anything that uses it stops working at once.")}
          confirm={t("Revoke")}
          submit={() => revokeTokenAction(open.token.id)}
          onDone={() => changed(null)}
          onClose={onClose}
        />
      )}
    </Section>
  );
}

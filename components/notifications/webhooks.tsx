import clsx from "clsx";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  addWebhookAction,
  removeWebhookAction,
  renameWebhookAction,
  sendTestCallAction,
  turnOnWebhookAction,
} from "@/app/(dashboard)/deliveries/actions";
import { t } from "@/lib/language";
import type { WebhookView } from "@/lib/notifications/schema";
import { webhookLabel } from "@/lib/notifications/webhook-label";
import { wholeList } from "../data/api";
import { useCommand } from "../data/use-command";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Dialog } from "../ui/dialog";
import { FormDialog } from "../ui/form-dialog";
import { InputField, SelectField } from "../ui/labelled-fields";
import { Section } from "../ui/page";
import { Rows } from "../ui/rows";

type Open =
  | { step: "add" }
  | { step: "copy"; secret: string }
  | { step: "rename" | "remove"; webhook: WebhookView }
  | null;

function NameField({ name }: { name?: string | null }): ReactNode {
  return (
    <InputField
      name="name"
      label={t("Name")}
      hint={t("Optional. It helps you tell your webhooks apart.")}
      defaultValue={name ?? ""}
      autoComplete="off"
    />
  );
}

function WebhookRow({ webhook, onOpen }: { webhook: WebhookView; onOpen(open: Open): void }): ReactNode {
  const test = useCommand();
  const turnOn = useCommand();
  const failure = webhook.off ? turnOn.failure : test.failure;
  const [isTested, setTested] = useState(false);
  const host = webhookLabel(webhook);
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2">
      <span className="min-w-0 truncate font-medium">{host}</span>
      <span className="mr-auto flex gap-2">
        <Badge>{webhook.channel === "slack" ? "Slack" : t("Signed")}</Badge>
        {webhook.off && <Badge tone="bad">{t("Turned off")}</Badge>}
      </span>
      <span className="flex gap-2">
        {webhook.off ? (
          <Button
            key="on"
            aria-label={t("Turn on {host}", { host })}
            busy={turnOn.pending}
            onClick={() =>
              turnOn.run(
                () => turnOnWebhookAction(webhook.id),
                () => setTested(false),
              )
            }
          >
            {t("Turn on")}
          </Button>
        ) : (
          <Button
            aria-label={t("Send a test to {host}", { host })}
            busy={test.pending}
            onClick={() =>
              test.run(
                () => sendTestCallAction(webhook.id),
                () => setTested(true),
              )
            }
          >
            {t("Send a test")}
          </Button>
        )}
        <Button aria-label={t("Rename {host}", { host })} onClick={() => onOpen({ step: "rename", webhook })}>
          {t("Rename")}
        </Button>
        <Button aria-label={t("Remove {host}", { host })} onClick={() => onOpen({ step: "remove", webhook })}>
          {t("Remove")}
        </Button>
      </span>
      {webhook.off && (
        <p className="w-full text-[13px] text-soft">
          {t("Its receiver answered that this address is gone, so nothing is sent to it.")}
        </p>
      )}
      {(failure || (isTested && !webhook.off)) && (
        <p role="status" className={clsx("w-full text-[13px]", failure ? "text-bad" : "text-soft")}>
          {failure?.detail ?? t("See how the test went under Deliveries, below.")}
        </p>
      )}
    </li>
  );
}

export function Webhooks({ webhooks }: { webhooks: WebhookView[] }): ReactNode {
  const [open, setOpen] = useState<Open>(null);
  const onClose = (): void => setOpen(null);
  return (
    <Section
      title={t("Webhooks")}
      description={t("Each webhook is told when a request moves, with its title, requester and total.")}
      action={
        <Button icon={Plus} onClick={() => setOpen({ step: "add" })}>
          {t("Add")}
        </Button>
      }
    >
      <Rows list={wholeList(webhooks)} label={t("Webhooks")} empty={t("None yet.")}>
        {(webhook) => <WebhookRow key={webhook.id} webhook={webhook} onOpen={setOpen} />}
      </Rows>
      {open?.step === "add" && (
        <FormDialog
          title={t("Add a webhook")}
          confirm={t("Add webhook")}
          submit={(values) => addWebhookAction(values)}
          onDone={({ secret }) => setOpen(secret ? { step: "copy", secret } : null)}
          onClose={onClose}
        >
          <SelectField name="channel" label={t("Kind")}>
            <option value="webhook">{t("Signed webhook")}</option>
            <option value="slack">{t("Slack incoming webhook")}</option>
          </SelectField>
          <InputField
            name="url"
            label={t("Web address")}
            type="url"
            placeholder="https://"
            autoComplete="off"
          />
          <NameField />
        </FormDialog>
      )}
      {open?.step === "rename" && (
        <FormDialog
          title={t("Rename {host}", { host: webhookLabel(open.webhook) })}
          confirm={t("Save")}
          submit={(values) => renameWebhookAction(open.webhook.id, values)}
          onClose={onClose}
        >
          <NameField name={open.webhook.name} />
        </FormDialog>
      )}
      {open?.step === "copy" && (
        <Dialog
          title={t("Copy the signing secret")}
          description={t(
            "It is shown only this once. Any Standard Webhooks library can check calls with it.",
          )}
          onClose={onClose}
        >
          <CopyBox label={t("Signing secret")} value={open.secret} />
        </Dialog>
      )}
      {open?.step === "remove" && (
        <FormDialog
          danger
          title={t("Remove {host}", { host: webhookLabel(open.webhook) })}
          description={t("Messages that it has not received yet are not sent.")}
          confirm={t("Remove")}
          submit={() => removeWebhookAction(open.webhook.id)}
          onClose={onClose}
        />
      )}
    </Section>
  );
}

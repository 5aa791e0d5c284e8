"use client";

import { type ReactNode, useState } from "react";
import { retryDeliveryAction, sendTestMailAction } from "@/app/(dashboard)/deliveries/actions";
import type { Channels, DeliveryView } from "@/lib/notifications/schema";
import { useApi, useList } from "../data/api";
import { useCommand } from "../data/use-command";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Page, Section } from "../ui/page";
import { Rows } from "../ui/rows";
import { Segmented } from "../ui/segmented";
import type { Tone } from "../ui/tone";
import { counted, Moment } from "../ui/values";
import { Webhooks } from "./webhooks";

const POLL_MS = 2000;

const STATES: Record<DeliveryView["status"], [string, Tone]> = {
  pending: ["Queued", "accent"],
  sent: ["Sent", "good"],
  skipped: ["Not needed", "neutral"],
  failed: ["Failed", "bad"],
};

function Row({ delivery, onRetry }: { delivery: DeliveryView; onRetry(): void }): ReactNode {
  const { target, summary, status, attempts, error, createdAt, nextTryAt } = delivery;
  const [state, tone]: [string, Tone] = error && status === "pending" ? ["Retrying", "warn"] : STATES[status];
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{summary}</p>
        <p className="text-[13px] text-soft">
          {target} · <Moment at={createdAt} withTime />
        </p>
        {error && (
          <p className="text-[13px] text-warn">
            {error} · {counted(attempts, "attempt")}
            {nextTryAt && (
              <>
                , next at <Moment at={nextTryAt} withTime />
              </>
            )}
          </p>
        )}
      </div>
      <div className="flex items-center gap-2 max-sm:flex-col">
        <Badge tone={tone}>{state}</Badge>
        {error && <Button onClick={onRetry}>Retry</Button>}
      </div>
    </li>
  );
}

export function DeliveriesScreen(): ReactNode {
  const { mailIsSet = true, webhooks = [] } = useApi<Channels>("/channels").data ?? {};
  const [shown, setShown] = useState<"all" | "troubled">("all");
  const list = useList<DeliveryView>(`/deliveries?troubled=${shown === "troubled"}`, { pollMs: POLL_MS });
  const command = useCommand();
  return (
    <Page
      narrow
      title="Mail and webhooks"
      action={
        mailIsSet && (
          <Button busy={command.pending} onClick={() => command.run(() => sendTestMailAction())}>
            Send a test mail
          </Button>
        )
      }
    >
      {!mailIsSet && (
        <Notice tone="warn">
          No mail is sent, because <code>SMTP_URL</code> is not set on the server. Approvals work as usual,
          and notifications show in the app.
        </Notice>
      )}
      {command.failure && <Notice tone="bad">{command.failure.detail}</Notice>}
      <Webhooks webhooks={webhooks} />
      <Section
        title="Deliveries"
        action={
          <Segmented
            label="Deliveries shown"
            options={{ all: "All", troubled: "Failing" }}
            value={shown}
            onChange={setShown}
          />
        }
      >
        <Rows
          list={list}
          label="Deliveries"
          empty={
            <p className="px-4 py-3 text-soft">
              {shown === "all" ? "Nothing has been sent." : "Nothing is failing."}
            </p>
          }
        >
          {(delivery) => (
            <Row
              key={delivery.id}
              delivery={delivery}
              onRetry={() => command.run(() => retryDeliveryAction(delivery.id))}
            />
          )}
        </Rows>
      </Section>
    </Page>
  );
}

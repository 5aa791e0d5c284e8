import { summarize } from "@/lib/agents/present-interrupt";
import type { InterruptChange, InterruptsChanged } from "@/lib/agents/save-interrupts";
import { openCardHolders } from "@/lib/hitl/thread";
import { type Directory, personOf, type Staff } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { ABOUT_NO_REQUEST, type Notification, notificationFor, notify } from "./notify";
import { type Message, queueDeliveries } from "./queue-deliveries";
import { webhookLabel } from "./webhook-label";

/** A card is announced once, as it opens. An owner who is asked is told too, since the agent acted and not they. */
function notificationsOf(directory: Staff, { before, after, entry }: InterruptChange): Notification[] {
  const tell = (id: string, kind: Notification["kind"]): Notification => {
    const actorId = id === after.ownerId ? null : after.ownerId;
    return {
      ...notificationFor(personOf(directory, id), { ...ABOUT_NO_REQUEST, kind, actorId }),
      interruptId: after.id,
    };
  };
  const [held, holders] = [before ? openCardHolders(before) : [], openCardHolders(after)];
  if (entry?.type === "rerouted" && holders.length === 0) return [tell(after.ownerId, "agent_stuck")];
  return holders.flatMap((id) => {
    if (!held.includes(id)) return tell(id, "agent_card");
    return entry?.type === "reminded" ? tell(id, "agent_reminder") : [];
  });
}

/** Slack is left out: its channel is read by people who may not see the question. */
function webhookCalls(directory: Directory, { after }: InterruptChange): Message[] {
  const { id, number, status, threadId, interruptId, agent, owner, answeredBy, url } = summarize(
    directory,
    after,
  );
  const type = `interrupt.${status}`;
  const resume: unknown = JSON.parse(after.resume ?? "null");
  const data = { id, number, status, threadId, interruptId, agent, owner, answeredBy, url, resume };
  const body = JSON.stringify({ type, timestamp: now(), data });
  return directory.webhooks
    .filter(({ channel }) => channel === "webhook")
    .map((webhook) => ({
      channel: webhook.channel,
      target: webhookLabel(webhook),
      summary: `${type} A${number}`,
      payload: { webhookId: webhook.id, body },
    }));
}

/** Tells people of an agent's question, and webhooks of its answer or its cancellation. */
export async function tellOfInterrupts({ directory, changes }: InterruptsChanged): Promise<void> {
  await notify(
    directory,
    changes.flatMap((change) => notificationsOf(directory, change)),
  );
  const closed = changes.filter(({ after }) => after.status !== "pending");
  await queueDeliveries(closed.flatMap((change) => webhookCalls(directory, change)));
}

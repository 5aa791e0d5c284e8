import { isAwaitingRate, type RequestChange, type RequestRecord } from "@/lib/expenses/model/record";
import type { RequestsChanged } from "@/lib/expenses/store/save-requests";
import { openCardHolders } from "@/lib/hitl/thread";
import { formatMoney } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { type CompanySettings, personOf, type Staff } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { type Message, queueDeliveries } from "./queue-deliveries";
import { webhookLabel } from "./webhook-label";

const SLACK_LINES = 20;

const urlOf = ({ id }: RequestRecord): string => `${config().appUrl}/requests/${id}`;

function webhookBody(directory: Staff & CompanySettings, { after, events: [event] }: RequestChange): string {
  const { id, number, kind, title, status, outcome, version } = after;
  const addressOf = (personId: string): string => personOf(directory, personId).email;
  return JSON.stringify({
    type: `request.${status}`,
    timestamp: now(),
    data: {
      ...{ id, number, kind, title, status, outcome, version },
      requester: addressOf(after.requesterId),
      total: toMoney(after.total, directory.currency),
      waitingOn: openCardHolders(after).map(addressOf),
      cause: event?.type,
      actor: event?.actorId ? addressOf(event.actorId) : null,
      url: urlOf(after),
    },
  });
}

function slackBody(directory: Staff & CompanySettings, changes: RequestChange[]): string {
  const nameOf = (personId: string): string => personOf(directory, personId).name;
  const lines = changes.slice(0, SLACK_LINES).map(({ after }) => {
    const waitingOn = openCardHolders(after).map(nameOf).join(", ") || "nobody yet";
    const labels = { pending: `Waiting on ${waitingOn}`, changes_requested: "Sent back", paid: "Paid" };
    const standing = (labels as Record<string, string>)[after.status] ?? after.outcome;
    const total = isAwaitingRate(after)
      ? "needs an exchange rate"
      : formatMoney(toMoney(after.total, directory.currency));
    const words = `${after.title}, ${nameOf(after.requesterId)}, ${total}: ${standing}`.replace(/\s+/g, " ");
    // With these three escaped, a title cannot make a link or a mention.
    return `<${urlOf(after)}|#${after.number}> ${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}`;
  });
  if (changes.length > SLACK_LINES) lines.push(`And ${changes.length - SLACK_LINES} more.`);
  return JSON.stringify({ text: lines.join("\n"), unfurl_links: false });
}

/** Tells webhooks of each request that has a new status or version, and Slack of all of them in one message. */
export async function announceToWebhooks({ directory, changes: all }: RequestsChanged): Promise<void> {
  const changes = all.filter(
    ({ before, after }) => before?.version !== after.version || before.status !== after.status,
  );
  if (changes.length === 0 || directory.webhooks.length === 0) return;
  const webhooks = await db().webhook.findMany({
    where: { off: false },
    omit: { sealed: true },
    orderBy: { id: "asc" },
  });
  const summaryOf = ({ after }: RequestChange): string => `request.${after.status} #${after.number}`;
  const messages = webhooks.flatMap((webhook): Message[] => {
    const { id: webhookId, channel } = webhook;
    const target = webhookLabel(webhook);
    const message = (summary: string, body: string): Message => ({
      channel,
      target,
      summary,
      payload: { webhookId, body },
    });
    if (channel !== "slack")
      return changes.map((change) => message(summaryOf(change), webhookBody(directory, change)));
    const summary = changes.length > 1 ? `${changes.length} requests` : changes.map(summaryOf).join();
    return [message(summary, slackBody(directory, changes))];
  });
  await queueDeliveries(messages);
}

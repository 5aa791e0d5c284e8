import { Webhook } from "standardwebhooks";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { writingTo } from "@/lib/org/people/read-region";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { unseal } from "@/lib/platform/sealed";
import type { Delivery } from "@/prisma/generated/client";
import { readNotifications } from "./list-notifications";
import { sendMail } from "./mail-transport";
import { postJson } from "./post-json";
import type { Letter, LinkRow, Payload } from "./queue-deliveries";
import { renderLetter } from "./render-letter";
import { SendFailure } from "./send-failure";
import { turnOffWebhook } from "./turn-off-webhook";
import { warningsFor } from "./warnings";
import type { WebhookSecrets } from "./webhooks";
import { letterOf } from "./write-letter";

export type Outcome = Pick<Delivery, "status"> & Partial<Pick<Delivery, "summary">>;

async function mail({ id, target }: Delivery, letter: Letter | null, signal: AbortSignal): Promise<Outcome> {
  const { mail: server, mailOAuth, appUrl } = config();
  if (!letter) return { status: "skipped", summary: "Settled before it was sent" };
  if (!server) throw new Error("SMTP_URL is not set.");

  const message = renderLetter(letter, (await loadDirectory()).name);
  await sendMail(
    {
      ...message,
      from: server.from,
      to: { name: "", address: target },
      messageId: `<${id}@${new URL(appUrl).hostname}>`,
      headers: { "Auto-Submitted": "auto-generated" },
    },
    { url: server.url, oauth: mailOAuth },
    signal,
  );
  return { status: "sent", summary: message.subject };
}

async function post(id: string, webhookId: string, body: string, signal: AbortSignal): Promise<Outcome> {
  const webhook = await db().webhook.findFirst({ where: { id: webhookId } });
  if (!webhook) return { status: "skipped" };
  if (webhook.off)
    throw new SendFailure("The webhook is turned off. Turn it on, then retry.", { isFinal: true });
  const { url, secret } = unseal<WebhookSecrets>(webhook.id, webhook.sealed);
  const at = now();
  const signed = secret && {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, at, body),
  };
  const options = { allowPrivate: config().allowPrivateWebhooks === true, signal };
  await postJson(url, body, signed || {}, options).catch(async (error: unknown) => {
    if (error instanceof SendFailure && error.consequence.isGone) await turnOffWebhook(webhook);
    throw error;
  });
  return { status: "sent" };
}

/** A link can be replaced, used or expire while its mail waits for the server. */
async function stillWorks(link: LinkRow): Promise<boolean> {
  const expiresAt = { gt: now() };
  const rows = await ("invitation" in link
    ? db().invitation.count({ where: { tokenHash: link.invitation, expiresAt } })
    : db().verification.count({ where: { identifier: link.verification, expiresAt } }));
  return rows > 0;
}

/** Makes one attempt. `signal` hangs up. */
export async function sendDelivery(delivery: Delivery, signal: AbortSignal): Promise<Outcome> {
  if (!delivery.sealed) return { status: "skipped" };
  const payload = unseal<Payload>(delivery.id, delivery.sealed);
  if ("webhookId" in payload) return post(delivery.id, payload.webhookId, payload.body, signal);
  if ("letter" in payload) {
    if (payload.link && !(await stillWorks(payload.link)))
      return { status: "skipped", summary: "Its link stopped working before it was sent" };
    return mail(delivery, payload.letter, signal);
  }
  const { personId, notificationIds } = payload;
  const person = (await loadDirectory()).people.get(personId);
  // An invitation's address may have been corrected since.
  if (!person?.active || person.email !== delivery.target) return { status: "skipped" };
  const notifications = await readNotifications(personId, { ids: notificationIds }, notificationIds.length);
  const write = async (): Promise<Letter | null> =>
    letterOf(notifications, await warningsFor(person, notifications));
  return mail(delivery, await writingTo(person, write), signal);
}

import { randomBytes } from "node:crypto";
import { v7 as uuid } from "uuid";
import { phrase, t } from "@/lib/language";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import { command } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { seal } from "@/lib/platform/sealed";
import { readyWebhook, requireMessagingAdmin } from "./deliveries";
import { targetObstacle } from "./post-json";
import { queueDeliveries } from "./queue-deliveries";
import { type Channels, type NewWebhook, type WebhookView, webhookNameSchema, webhookSchema } from "./schema";
import { webhookLabel } from "./webhook-label";

const MAX_WEBHOOKS = 10;

export interface WebhookSecrets {
  url: string;
  /** Null for Slack, whose address is its secret. */
  secret: string | null;
}

const SHOWN = { id: true, channel: true, host: true, name: true, off: true } as const;

export async function getChannels(caller: Person): Promise<Channels> {
  requireMessagingAdmin(caller);
  const webhooks = await db().webhook.findMany({ select: SHOWN, orderBy: { id: "asc" } });
  return { mailIsSet: config().mail !== undefined, webhooks };
}

export function addWebhook(caller: Person, input: unknown): Promise<NewWebhook> {
  return changeCompany(caller, async ({ actor, directory }) => {
    requireMessagingAdmin(actor);
    const { channel, url, name } = parseInput(webhookSchema, input);
    const obstacle = targetObstacle(url, { allowPrivate: config().allowPrivateWebhooks === true });
    if (obstacle) throw invalidField("url", obstacle);
    if (directory.webhooks.length >= MAX_WEBHOOKS)
      throw invalidField("url", t("A company can have {most} webhooks.", { most: MAX_WEBHOOKS }));
    const webhook = { id: uuid(), channel, host: new URL(url).host, name: name || null, off: false };
    const secret = channel === "webhook" ? `whsec_${randomBytes(32).toString("base64")}` : null;
    await db().webhook.create({
      data: { ...webhook, sealed: seal(webhook.id, { url, secret } satisfies WebhookSecrets) },
    });
    await recordActivity("list_changed", actor.id, {
      subject: phrase("a webhook to {host}", { host: webhookLabel(webhook) }),
    });
    return { ...webhook, secret };
  });
}

async function findWebhook(id: string): Promise<WebhookView> {
  const webhook = isUuid(id) && (await db().webhook.findFirst({ where: { id }, select: SHOWN }));
  if (!webhook) throw new Problem("not_found", t("There is no such webhook."));
  return webhook;
}

export function renameWebhook(caller: Person, id: string, input: unknown): Promise<WebhookView> {
  return changeCompany(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    const webhook = await findWebhook(id);
    const { name: given = webhook.name } = parseInput(webhookNameSchema, input);
    const name = given || null;
    if (name === webhook.name) return webhook;
    await db().webhook.update({ where: { id }, data: { name } });
    await recordActivity("list_changed", actor.id, {
      subject: phrase("the webhook to {host}", { host: webhook.host }),
      changes: changesBetween({ name: webhook.name }, { name }),
    });
    return { ...webhook, name };
  });
}

/** Undoes what a 410 did. Changes that happened meanwhile are not told. */
export function turnOnWebhook(caller: Person, id: string): Promise<WebhookView> {
  return changeCompany(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    const webhook = await findWebhook(id);
    if (!webhook.off) return webhook;
    await db().webhook.update({ where: { id }, data: { off: false, pausedUntil: null } });
    await recordActivity("list_changed", actor.id, {
      subject: phrase("the webhook to {host}", { host: webhookLabel(webhook) }),
      changes: changesBetween({ active: false }, { active: true }),
    });
    return { ...webhook, off: false };
  });
}

/** Queues a call that is signed, logged and retried like any other, and is about no request. */
export function sendTestCall(caller: Person, id: string): Promise<{ id: string }> {
  return command(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    const webhook = await findWebhook(id);
    await readyWebhook(id);
    const { channel } = webhook;
    const body = JSON.stringify(
      channel === "slack"
        ? { text: "A test from Countersign." }
        : { type: "test", timestamp: now(), data: { actor: actor.email } },
    );
    await queueDeliveries([
      {
        channel,
        target: webhookLabel(webhook),
        summary: "Test call",
        payload: { webhookId: webhook.id, body },
      },
    ]);
    return { id };
  });
}

export function removeWebhook(caller: Person, id: string): Promise<{ id: string }> {
  return changeCompany(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    const webhook = await findWebhook(id);
    await db().webhook.delete({ where: { id } });
    await recordActivity("list_item_removed", actor.id, {
      subject: phrase("the webhook to {host}", { host: webhookLabel(webhook) }),
    });
    return { id };
  });
}

import { v7 as uuid } from "uuid";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { insertInto, writeTogether } from "@/lib/platform/database/write-together";
import { seal } from "@/lib/platform/sealed";
import { enqueue } from "@/lib/platform/services/jobs";
import type { Channel, Delivery } from "@/prisma/generated/client";

export interface Letter {
  subject: string;
  blocks: { text: string; quote?: string | null; buttons?: { label: string; url: string }[] }[];
}

/** The row that makes a letter's one-time link work: an invitation's token hash, or a verification's identifier. */
export type LinkRow = { invitation: string } | { verification: string };

export type Payload =
  | { letter: Letter; link?: LinkRow }
  | { personId: string; notificationIds: string[] }
  | { webhookId: string; body: string };

export interface Message extends Pick<Delivery, "channel" | "target" | "summary"> {
  payload: Payload;
}

export const QUEUES: Record<Channel, string> = {
  mail: "send-mail",
  webhook: "post-webhook",
  slack: "post-webhook",
};

/** Has a server look for deliveries that are due, once the running transaction has committed. */
export function wakeSenders(deliveries: Pick<Delivery, "channel">[], afterSeconds?: number): Promise<void> {
  const names = new Set(deliveries.map(({ channel }) => QUEUES[channel]));
  return enqueue([...names].map((name) => ({ name, data: {}, afterSeconds })));
}

/** Logs messages and queues their jobs in the running transaction, so none leaves before it commits. */
export async function queueDeliveries(messages: Message[]): Promise<void> {
  const rows = messages.map(({ payload, ...message }) => {
    const id = uuid();
    const sealed = `\\x${Buffer.from(seal(id, payload)).toString("hex")}`;
    const lane = "webhookId" in payload ? payload.webhookId : "mail";
    return { ...message, id, lane, sealed, status: "pending", attempts: 0, createdAt: now() };
  });
  await writeTogether({ logged: insertInto("delivery", rows) });
  await wakeSenders(rows);
}

/** Mail that no preference applies to, such as an invitation. With no mail server, nothing happens. */
export async function queueLetters(letters: { to: string; letter: Letter; link?: LinkRow }[]): Promise<void> {
  if (!config().mail) return;
  await queueDeliveries(
    letters.map(({ to, letter, link }) => ({
      channel: "mail",
      target: to,
      summary: letter.subject,
      payload: { letter, link },
    })),
  );
}

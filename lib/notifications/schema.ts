import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { moneySchema, text } from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";
import { Channel, DeliveryStatus, MailChoice } from "@/prisma/generated/enums";

const kind = z.enum([
  "card",
  "reminder",
  "approved",
  "rejected",
  "question",
  "comment",
  "reopened",
  "paid",
  "payment_undone",
  "returned",
  "bank_changed",
  "bank_missing",
  "bank_returned",
  "payee_changed",
  "payout_outdated",
  "unfiled",
  "mail_refused",
  "advance",
  "paid_back",
  "recovery_link",
  "recovery_used",
  "cover",
  "cover_ended",
  "webhook_off",
  "agent_card",
  "agent_reminder",
  "agent_stuck",
]);

export const notificationViewSchema = z
  .object({
    id: z.string(),
    kind,
    actorName: z.string().nullable(),
    detail: z.string().nullable(),
    at: z.string(),
    read: z.boolean(),
    settled: z.boolean().meta({ description: "What it asks or tells no longer holds" }),
    request: z
      .object({
        id: z.string(),
        number: z.int(),
        version: z.int(),
        title: z.string(),
        requesterName: z.string(),
        total: moneySchema.nullable().meta({ description: "As it was at the time" }),
        cutFrom: moneySchema.nullable().meta({ description: "What was asked for, if less was approved" }),
      })
      .nullable(),
    interrupt: z
      .object({ id: z.string(), agent: z.string(), title: z.string() })
      .nullish()
      .meta({ description: "The agent's question that it is about" }),
  })
  .meta({ id: "Notification" });

export const readSchema = z.object({
  through: z.guid().meta({ description: "The newest notification that you saw" }),
});

export const mailChoiceSchema = z.object({
  mail: z.enum(MailChoice, schemaMessage("Choose at_once, digest or off.")),
});

export const webhookNameSchema = z.object({
  name: text(60).nullish().meta({ description: "Tells it from others on the same host" }),
});

export const webhookSchema = webhookNameSchema.extend({
  channel: z.enum(["webhook", "slack"], schemaMessage("The channel is webhook or slack.")).default("webhook"),
  url: text(2000, schemaMessage("Enter the address to post to.")),
});

export const webhookViewSchema = z
  .object({
    id: z.string(),
    channel: z.enum(Channel),
    host: z.string(),
    name: z.string().nullable(),
    off: z.boolean().meta({ description: "It answered 410 Gone, and gets no calls until it is turned on" }),
  })
  .meta({ id: "Webhook" });

export const newWebhookSchema = webhookViewSchema.extend({
  secret: z.string().nullable().meta({ description: "Shown only this once" }),
});

export const channelsSchema = z.object({ mailIsSet: z.boolean(), webhooks: z.array(webhookViewSchema) });

export const deliveriesQuery = pageQuery.extend({
  troubled: z.stringbool().optional().meta({ description: "Only those whose last attempt failed" }),
});

export const failuresSchema = z.array(z.object({ at: z.string(), error: z.string() }));

export const unsentInvitationSchema = z.object({
  email: z.string(),
  error: z.string().nullable().meta({ description: "Null until the first attempt has failed" }),
});

export type UnsentInvitation = z.output<typeof unsentInvitationSchema>;

export const deliveryViewSchema = z
  .object({
    id: z.string(),
    channel: z.enum(Channel),
    target: z.string(),
    summary: z.string(),
    status: z.enum(DeliveryStatus),
    attempts: z.int(),
    error: z.string().nullable(),
    failures: failuresSchema.meta({ description: "The last 20 failed attempts, oldest first" }),
    createdAt: z.string(),
    nextTryAt: z.string().nullable(),
  })
  .meta({ id: "Delivery" });

export type NotificationView = z.output<typeof notificationViewSchema>;
export type WebhookView = z.output<typeof webhookViewSchema>;
export type NewWebhook = z.output<typeof newWebhookSchema>;
export type Channels = z.output<typeof channelsSchema>;
export type DeliveryView = z.output<typeof deliveryViewSchema>;

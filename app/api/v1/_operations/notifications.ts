import { z } from "zod";
import { listDeliveries, retryDelivery, sendTestMail } from "@/lib/notifications/deliveries";
import {
  listNotifications,
  markNotificationsRead,
  setMailChoice,
} from "@/lib/notifications/list-notifications";
import * as schema from "@/lib/notifications/schema";
import { listUnsentInvitations } from "@/lib/notifications/unsent-invitations";
import {
  addWebhook,
  getChannels,
  removeWebhook,
  renameWebhook,
  sendTestCall,
  turnOnWebhook,
} from "@/lib/notifications/webhooks";
import { pageQuery, pageSchema } from "@/lib/platform/paging";
import { countSchema, idSchema, type Operations } from "./operation";

export const notificationOperations = {
  "GET /notifications": {
    summary: "List your notifications, newest first",
    query: pageQuery,
    response: pageSchema(schema.notificationViewSchema),
    run: (call) => listNotifications(call.caller, call.input),
  },
  "POST /notifications/read": {
    summary: "Mark your notifications as read",
    body: schema.readSchema,
    response: countSchema,
    run: (call) => markNotificationsRead(call.caller, call.input),
  },
  "PUT /me/mail": {
    summary: "Choose when you are mailed",
    body: schema.mailChoiceSchema,
    response: schema.mailChoiceSchema,
    run: (call) => setMailChoice(call.caller, call.input),
  },
  "GET /channels": {
    summary: "Read whether mail is set up, and list webhooks (admin)",
    response: schema.channelsSchema,
    run: (call) => getChannels(call.caller),
  },
  "POST /channels/test-mail": {
    summary: "Send yourself a mail (admin)",
    response: z.object({ to: z.string() }),
    run: (call) => sendTestMail(call.caller),
  },
  "POST /webhooks": {
    summary: "Add a signed webhook or a Slack webhook (admin)",
    body: schema.webhookSchema,
    response: schema.newWebhookSchema,
    status: 201,
    run: (call) => addWebhook(call.caller, call.input),
  },
  "PATCH /webhooks/{id}": {
    summary: "Rename a webhook (admin)",
    body: schema.webhookNameSchema,
    response: schema.webhookViewSchema,
    run: (call) => renameWebhook(call.caller, call.id, call.input),
  },
  "POST /webhooks/{id}/turn-on": {
    summary: "Turn on a webhook that answered 410 Gone (admin)",
    response: schema.webhookViewSchema,
    run: (call) => turnOnWebhook(call.caller, call.id),
  },
  "POST /webhooks/{id}/test": {
    summary: "Send a webhook a test call (admin)",
    response: idSchema,
    run: (call) => sendTestCall(call.caller, call.id),
  },
  "DELETE /webhooks/{id}": {
    summary: "Remove a webhook (admin)",
    response: idSchema,
    run: (call) => removeWebhook(call.caller, call.id),
  },
  "GET /deliveries": {
    summary: "List mail and webhook deliveries, newest first (admin)",
    query: schema.deliveriesQuery,
    response: pageSchema(schema.deliveryViewSchema),
    run: (call) => listDeliveries(call.caller, call.input),
  },
  "GET /unsent-invitations": {
    summary: "List invitations that the mail server has not accepted yet (admin)",
    response: pageSchema(schema.unsentInvitationSchema),
    run: (call) => listUnsentInvitations(call.caller),
  },
  "POST /deliveries/{id}/retry": {
    summary: "Try a delivery again now (admin)",
    response: idSchema,
    run: (call) => retryDelivery(call.caller, call.id),
  },
} as const satisfies Operations;

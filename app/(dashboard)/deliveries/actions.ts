"use server";

import { action } from "@/app/_server/action";
import { retryDelivery, sendTestMail } from "@/lib/notifications/deliveries";
import {
  addWebhook,
  removeWebhook,
  renameWebhook,
  sendTestCall,
  turnOnWebhook,
} from "@/lib/notifications/webhooks";

export const retryDeliveryAction = action(retryDelivery);
export const sendTestMailAction = action(sendTestMail);
export const addWebhookAction = action(addWebhook);
export const removeWebhookAction = action(removeWebhook);

export const renameWebhookAction = action(renameWebhook);
export const sendTestCallAction = action(sendTestCall);

export const turnOnWebhookAction = action(turnOnWebhook);

import { formatMoney } from "@/lib/money/format-money";
import type { NotificationView } from "./schema";

/** The one sentence that both the app and the mail say. */
export function describeNotification({ kind, actorName, request }: NotificationView, locale: string): string {
  if (!request) return "Your bank details were changed";
  const actor = actorName ?? "The policy";
  const name = `“${request.title}”`;
  const asks = request.total
    ? `${formatMoney(request.total, locale)} for ${name}`
    : `an exchange rate for ${name}`;
  const sentences: Record<Exclude<NotificationView["kind"], "bank_changed">, string> = {
    card: `${request.requesterName} asks for ${asks}`,
    reminder: `${request.requesterName} is still waiting for ${asks}`,
    approved: `${name} was approved${request.total ? `, at ${formatMoney(request.total, locale)}` : ""}`,
    rejected: `${actor} rejected ${name}`,
    question: `${actor} has a question about ${name}`,
    comment: `${actor} commented on ${name}`,
    reopened: `${actor} reopened ${name}`,
    paid: `${name} was paid`,
    returned: `The bank returned the payment for ${name}`,
  };
  return kind === "bank_changed" ? "" : sentences[kind];
}

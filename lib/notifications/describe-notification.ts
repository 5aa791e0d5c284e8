import { t } from "@/lib/language";
import type { NotificationView } from "./schema";

function describeQuestion({ kind, actorName, interrupt }: NotificationView): string {
  const agent = interrupt?.agent ?? "";
  const asker = actorName
    ? t("{name}'s agent “{agent}”", { name: actorName, agent })
    : t("Your agent “{agent}”", { agent });
  const title = interrupt?.title || t("A question");
  if (kind === "agent_stuck") return t("{asker} has nobody left to ask: {title}", { asker, title });
  return kind === "agent_card"
    ? t("{asker} asks you: {title}", { asker, title })
    : t("{asker} is still waiting for you: {title}", { asker, title });
}

/** The one sentence that both the app and the mail say. */
export function describeNotification(notification: NotificationView): string {
  const { kind, actorName, request } = notification;
  if (kind === "agent_card" || kind === "agent_reminder" || kind === "agent_stuck")
    return describeQuestion(notification);
  if (kind === "payee_changed") return t("{name} changed their bank details", { name: actorName ?? "" });
  if (kind === "payout_outdated")
    return t(
      "{name} changed their bank details after a payout to them was made. Check it before it goes to the bank",
      { name: actorName ?? "" },
    );
  if (kind === "unfiled")
    return actorName
      ? t("{name} asks you to file your company-card transactions, with their receipts", { name: actorName })
      : t("You have company-card transactions to file");
  if (kind === "advance")
    return t("{name} recorded an advance to you, which is taken off your next reimbursement", {
      name: actorName ?? "",
    });
  if (kind === "paid_back") return t("{name} recorded that you paid money back", { name: actorName ?? "" });
  if (kind === "recovery_link")
    return t(
      "{name} made a recovery link for your account. If you did not ask for it, tell your manager or finance now",
      { name: actorName ?? "" },
    );
  if (kind === "recovery_used")
    return t(
      "The recovery link from {name} was used. If that was not you, tell your manager or finance now",
      { name: actorName ?? "" },
    );
  if (kind === "cover") return t("You are the stand-in for {name} on these days", { name: actorName ?? "" });
  if (kind === "cover_ended")
    return t("You are no longer the stand-in for {name} on these days", { name: actorName ?? "" });
  if (kind === "webhook_off") return t("A webhook was turned off, because its receiver says that it is gone");
  if (kind === "mail_refused") return t("A receipt that you emailed could not be added");
  if (kind === "bank_missing") return t("Add your bank details, so that you can be reimbursed");
  if (kind === "bank_returned") return t("A payment to you came back. Check your bank details");
  if (!request || kind === "bank_changed") return t("Your bank details were changed");
  const { title, total, cutFrom, requesterName: name } = request;
  const actor = actorName ?? t("The policy");
  const what = total
    ? t("{total} for “{title}”", { total, title })
    : t("an exchange rate for “{title}”", { title });
  switch (kind) {
    case "card":
      return t("{name} asks for {what}", { name, what });
    case "reminder":
      return t("{name} is still waiting for {what}", { name, what });
    case "approved":
      if (total && cutFrom)
        return t("“{title}” was approved, and cut from {cutFrom} to {total}", { title, cutFrom, total });
      return total
        ? t("“{title}” was approved, at {total}", { title, total })
        : t("“{title}” was approved", { title });
    case "rejected":
      return t("{actor} rejected “{title}”", { actor, title });
    case "question":
      return t("{actor} has a question about “{title}”", { actor, title });
    case "comment":
      return t("{actor} commented on “{title}”", { actor, title });
    case "reopened":
      return t("{actor} reopened “{title}”", { actor, title });
    case "paid":
      return t("“{title}” was paid", { title });
    case "payment_undone":
      return t("“{title}” was marked paid by mistake, and is still to be paid", { title });
    case "returned":
      return t("The bank returned the payment for “{title}”", { title });
  }
}

export function asksForBankDetails(kind: NotificationView["kind"]): boolean {
  return kind === "bank_missing" || kind === "bank_returned";
}

const ABOUT_ACCOUNT: NotificationView["kind"][] = [
  "bank_changed",
  "recovery_link",
  "recovery_used",
  "cover",
  "cover_ended",
];

/** Where a notification leads. */
export function linkOf({ kind, request, interrupt }: NotificationView): { path: string; label: string } {
  if (interrupt) return { path: `/agents/${interrupt.id}`, label: t("Open the question") };
  if (request)
    return { path: `/requests/${request.id}`, label: t("Open #{number}", { number: request.number }) };
  if (kind === "advance" || kind === "paid_back") return { path: "/balance", label: t("Open your balance") };
  if (kind === "webhook_off") return { path: "/deliveries", label: t("Open Email and webhooks") };
  if (kind === "unfiled" || kind === "mail_refused") return { path: "/unfiled", label: t("Open Unfiled") };
  return ABOUT_ACCOUNT.includes(kind) || asksForBankDetails(kind)
    ? { path: "/account", label: t("Open your account") }
    : { path: "/payouts", label: t("Open payouts") };
}

import { t } from "@/lib/language";
import { config } from "@/lib/platform/config";
import { asksForBankDetails, describeNotification, linkOf } from "./describe-notification";
import type { Letter } from "./queue-deliveries";
import type { NotificationView } from "./schema";

const MOST_LISTED = 50;

/** By request, what its approver is warned of. */
export type Warnings = Map<string, string[]>;

function blockOf(notification: NotificationView, warnings?: Warnings): Letter["blocks"][number] {
  const { kind, request, detail } = notification;
  const text = describeNotification(notification);
  const { path, label } = linkOf(notification);
  const url = config().appUrl + path;
  if (kind === "bank_changed") {
    const warning = t(
      "Your bank details were changed, to {account}. If you did not do this, change your password and tell finance now.",
      { account: detail ?? "" },
    );
    return { text: warning, buttons: [{ label, url }] };
  }
  if (!request) return { text, quote: detail, buttons: [{ label, url }] };
  // A link carries no authority. It only opens the card, for someone who is signed in and may see it.
  const answer = (type: string, label: string): { label: string; url: string } => ({
    label,
    url: `${url}?answer=${type}&version=${request.version}`,
  });
  const decides = (kind === "card" || kind === "reminder") && request.total !== null;
  return {
    text,
    quote: (decides && warnings?.get(request.id)?.join("\n")) || detail,
    buttons: [
      ...(decides ? [answer("approve", t("Approve")), answer("reject", t("Reject"))] : []),
      { label, url },
    ],
  };
}

/** One mail for any number of notifications, or null when all that they tell is settled. */
export function letterOf(notifications: NotificationView[], warnings?: Warnings): Letter | null {
  const current = notifications.filter(({ settled }) => !settled).toReversed();
  const [first] = current;
  if (!first) return null;
  const blocks = current.slice(0, MOST_LISTED).map((each) => blockOf(each, warnings));
  const unlisted = current.length - MOST_LISTED;
  if (unlisted > 0) {
    const buttons = [{ label: t("See all"), url: `${config().appUrl}/notifications` }];
    blocks.push({ text: t("And {unlisted} more.", { unlisted }), buttons });
  }
  // Asking for bank details comes with the news of an approval or a return, which stays the subject.
  const news = current.filter(({ kind }) => !asksForBankDetails(kind));
  return {
    subject:
      news.length <= 1
        ? describeNotification(news[0] ?? first)
        : news.some(({ interrupt }) => interrupt)
          ? t("{count} updates in Countersign", { count: news.length })
          : t("{count} updates on expense requests", { count: news.length }),
    blocks,
  };
}

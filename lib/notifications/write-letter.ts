import escapeHtml from "escape-html";
import { t } from "@/lib/language/translate";
import { config } from "@/lib/platform/config";
import { describeNotification } from "./describe-notification";
import type { Letter } from "./queue-deliveries";
import type { NotificationView } from "./schema";

const MOST_LISTED = 50;

function blockOf(notification: NotificationView): Letter["blocks"][number] {
  const { kind, request, detail } = notification;
  const { appUrl } = config();
  const text = describeNotification(notification);
  if (!request) {
    return {
      text: t(
        "Your bank details were changed, to {account}. If you did not do this, change your password and tell finance now.",
        { account: detail ?? "" },
      ),
      buttons: [{ label: t("Open your account"), url: `${appUrl}/account` }],
    };
  }
  const url = `${appUrl}/requests/${request.id}`;
  // A link carries no authority. It only opens the card, for someone who is signed in and may see it.
  const answer = (type: string, label: string): { label: string; url: string } => ({
    label,
    url: `${url}?answer=${type}&version=${request.version}`,
  });
  const decides = (kind === "card" || kind === "reminder") && request.total !== null;
  return {
    text,
    quote: detail,
    buttons: [
      ...(decides ? [answer("approve", t("Approve")), answer("reject", t("Reject"))] : []),
      { label: t("Open #{number}", { number: request.number }), url },
    ],
  };
}

/** One mail for any number of notifications, or null when all that they tell is settled. */
export function letterOf(notifications: NotificationView[]): Letter | null {
  const current = notifications.filter(({ settled }) => !settled).toReversed();
  const [first] = current;
  if (!first) return null;
  const unlisted = current.length - MOST_LISTED;
  return {
    subject:
      current.length === 1
        ? describeNotification(first)
        : t("{count} updates on expense requests", { count: current.length }),
    blocks: [
      ...current.slice(0, MOST_LISTED).map(blockOf),
      ...(unlisted > 0
        ? [
            {
              text: t("And {unlisted} more.", { unlisted }),
              buttons: [{ label: t("See all"), url: `${config().appUrl}/notifications` }],
            },
          ]
        : []),
    ],
  };
}

const BUTTON =
  "display:inline-block;margin:0 6px 6px 0;padding:8px 14px;border-radius:8px;font-weight:600;text-decoration:none;";
const BUTTON_COLOURS = [
  "background:#4f4ce0;color:#fff;border:1px solid #4f4ce0",
  "color:#17181c;border:1px solid #c9c9d2",
];

export function renderLetter(
  { subject, blocks }: Letter,
  companyName: string,
): { subject: string; text: string; html: string } {
  const html = blocks.map(
    ({ text, quote, buttons = [] }) =>
      `<div style="padding:16px 0;border-top:1px solid #e5e5ea"><p style="margin:0 0 12px">${escapeHtml(text)}</p>` +
      (quote
        ? `<p style="margin:0 0 12px;padding-left:12px;border-left:2px solid #c9c9d2;white-space:pre-line">${escapeHtml(quote)}</p>`
        : "") +
      buttons
        .map(
          ({ label, url }, index) =>
            `<a href="${escapeHtml(url)}" style="${BUTTON}${BUTTON_COLOURS[Math.min(index, 1)]}">${escapeHtml(label)}</a>`,
        )
        .join("") +
      "</div>",
  );
  const footer = `Countersign · ${companyName}`;
  const text = blocks.map(({ text, quote, buttons = [] }) =>
    [
      text,
      ...(quote ? [quote.replace(/^/gm, "> ")] : []),
      ...buttons.map(({ label, url }) => `${label}: ${url}`),
    ].join("\n"),
  );
  return {
    subject: subject.replace(/\s+/g, " "),
    text: [...text, footer].join("\n\n"),
    html: `<div style="max-width:560px;margin:auto;padding:16px;font:15px/1.5 system-ui,sans-serif;color:#17181c"><p style="font-weight:600">${escapeHtml(footer)}</p>${html.join("")}</div>`,
  };
}

import escapeHtml from "escape-html";
import type { Letter } from "./queue-deliveries";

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

import type Big from "big.js";
import { currentLocale, formatDay, formatDecimal, t } from "@/lib/language";
import type { PrintedText, Style, TextWidth } from "../files/print-pages";
import { MAX_PREVIEW_PAGES } from "../limits";
import type { Mark } from "../protocol";
import type { Invoice, Party } from "./invoice";
import { amountWriter, type InvoiceFields, invoiceFields } from "./invoice-fields";

export const PAGE = { width: 420, height: 594 };
const [LEFT, RIGHT, BOTTOM, LEADING] = [28, 392, 566, 14];
const VALUE_WIDTH = 120;

const MOST_ROWS = 30 * MAX_PREVIEW_PAGES;

const PLAIN: Style = { size: 9.5 };
const SOFT: Style = { size: 9.5, soft: true };
const BOLD: Style = { size: 9.5, bold: true };
const HEADING: Style = { size: 13, bold: true };

/** The baselines of what is read. They are the same in every language, so the marks fit whoever made the preview. */
const BASELINES = { merchant: 66, date: 112, total: 136, tax: 160 };
const DETAILS_BASELINE = 194;

export function previewMarks(fields: InvoiceFields): Mark[] {
  return (["merchant", "date", "total", "tax"] as const)
    .filter((field) => fields[field])
    .map((field) => {
      const [left, height] = field === "merchant" ? [LEFT, 34] : [RIGHT - VALUE_WIDTH, 17];
      return {
        field,
        page: 1,
        left: left / PAGE.width,
        top: (BASELINES[field] - 13) / PAGE.height,
        width: (RIGHT - left) / PAGE.width,
        height: height / PAGE.height,
      };
    });
}

/** Breaks between words, or inside one that is longer than a line. */
function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean))
    for (const [index, piece] of (fits(word) ? [word] : [...word]).entries()) {
      const longer = `${lines.at(-1)}${index === 0 ? " " : ""}${piece}`;
      if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    }
  return lines;
}

/** An invoice as pages of text: first what is read from it, then its parties, sums, items and notes. */
export function layOutInvoice(invoice: Invoice, widthOf: TextWidth): PrintedText[][] {
  const locale = currentLocale();
  const { total, date, merchant, tax, taxRates } = invoiceFields(invoice);
  const write = amountWriter(invoice);
  const money = (amount: string | null): string =>
    amount ? `${formatDecimal(amount, locale)} ${invoice.currency.slice(0, 3)}`.trim() : "";
  const pages: PrintedText[][] = [[]];
  let y = 40;

  const put = (text: string, style: Style, right?: number): void =>
    void pages.at(-1)?.push({ ...style, text, x: right ? right - widthOf(text, style) : LEFT, y });
  const linesOf = (text: string, style: Style, right = RIGHT): string[] =>
    wrap(text, (line) => widthOf(line, style) <= right - LEFT);

  function row(text: string, style: Style, amount = ""): void {
    if (pages.length > MAX_PREVIEW_PAGES) return;
    for (const [index, line] of linesOf(
      text,
      style,
      amount ? RIGHT - widthOf(amount, style) - LEADING : RIGHT,
    ).entries()) {
      if (y > BOTTOM) {
        pages.push([]);
        y = 40;
      }
      put(line, style);
      if (index === 0 && amount) put(amount, style, RIGHT);
      y += LEADING;
    }
  }

  function section(title: string, rows: [text: string, amount?: string][]): void {
    const given = rows.filter(([text]) => text);
    if (given.length === 0) return;
    row(title, BOLD);
    for (const [text, amount] of given.slice(0, MOST_ROWS)) row(text, PLAIN, amount);
    if (given.length > MOST_ROWS)
      row(t("And {count, number} more, in the original", { count: given.length - MOST_ROWS }), SOFT);
    y += LEADING / 2;
  }

  const party = ({ name, address, taxId }: Party): [string][] => [
    [name],
    [address],
    [taxId && t("Tax number {number}", { number: taxId })],
  ];
  const sum = (label: string, amount: Big | undefined): [string, string][] =>
    amount && !amount.eq(0) ? [[label, money(write(amount))]] : [];

  const { number } = invoice;
  put(
    linesOf(
      invoice.isCreditNote ? t("Credit note {number}", { number }) : t("Invoice {number}", { number }),
      SOFT,
    )[0] ?? "",
    SOFT,
  );
  const name = linesOf(merchant ?? "", HEADING).slice(0, 2);
  for (const [index, line] of name.entries()) {
    y = BASELINES.merchant + (name.length === 1 ? 8 : 17 * index);
    put(line, HEADING);
  }
  for (const [field, label, value] of [
    ["date", t("Date"), date && formatDay(date, locale)],
    ["total", t("Total"), money(total)],
    ["tax", t("Tax included"), money(tax)],
  ] as const) {
    y = BASELINES[field];
    put(label, SOFT);
    put(value || "–", { size: 11, bold: field === "total" }, RIGHT);
  }

  y = DETAILS_BASELINE;
  section(t("Seller"), party(invoice.seller));
  section(t("Buyer"), party(invoice.buyer));
  section(t("Amounts"), [
    ...sum(t("Before tax"), invoice.net),
    ...taxRates.map(({ rate, amount }): [string, string] => [
      t("Tax at {rate}%", { rate: formatDecimal(rate, locale) }),
      money(amount),
    ]),
    ...sum(t("Rounding"), invoice.rounding),
    [total ? t("Total") : "", money(total)],
    ...sum(t("Already paid"), invoice.prepaid),
    ...sum(t("Amount due"), invoice.prepaid?.eq(0) === false ? invoice.due : undefined),
  ]);
  section(
    t("Items"),
    invoice.items.map(({ name: item, quantity, amount }) => [
      [quantity && `${formatDecimal(quantity.round(3).toFixed(), locale)} ×`, item || (amount && "–")]
        .filter(Boolean)
        .join(" "),
      amount && formatDecimal(write(amount), locale),
    ]),
  );
  section(
    t("Notes"),
    invoice.notes.map((note) => [note]),
  );
  return pages;
}

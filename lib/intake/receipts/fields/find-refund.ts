import { TOTAL_KINDS } from "./amount-labels";
import { anyOf, type Line, squash } from "./lines";
import type { Entry } from "./list-entries";
import { THOUSANDTHS } from "./parse-amounts";

const TITLE_LINES = 14;

/** The whole phrase must be the title, since the small print of most receipts speaks of refunds. */
const TITLE = new RegExp(
  `^(${
    anyOf(`(tax)?credit(note|memo|invoice) refund(receipt|slip|voucher)? return(receipt|slip) salesreturn
      gutschrift stornorechnung rechnungskorrektur retoure(nbeleg)? (factured)?avoir notadi?e?credito creditnota
      creditfactuur kreditnota facturadeabono (phieu|hoadon)trahang 返[品金](伝票)?`).source
  })(n[or]?|number|nummer)?[a-z]{0,2}$`,
  "u",
);

function isTotal({ kind }: Entry): boolean {
  return TOTAL_KINDS.includes(kind);
}

/** True for a refund slip or a credit note. One minus sign is not enough, as OCR makes them of creases. */
export function isRefund(lines: Line[], entries: Entry[]): boolean {
  const firstAmountAt = lines.indexOf(entries.find(isTotal)?.line ?? []);
  const heading = lines.slice(0, firstAmountAt < 0 ? TITLE_LINES : Math.min(TITLE_LINES, firstAmountAt));
  const hasTitle = heading
    .filter(
      (line) =>
        !entries.some(
          (entry) => entry.line === line && entry.values.some((value) => value % THOUSANDTHS > 0),
        ),
    )
    .some((line) => line.some(({ text }) => TITLE.test(squash(text))));
  if (hasTitle) return true;
  const sums = entries.filter(
    (entry) => (isTotal(entry) || entry.kind === "subtotal") && entry.values.at(-1) !== 0,
  );
  const totals = sums.filter(isTotal);
  if (totals.length === 0) return entries.some(({ kind }) => kind === "refund");
  if (totals.every(({ isNegative, cells }) => isNegative && cells[0]?.exact)) return true;
  const signed = [...sums, ...entries.filter(({ kind, values }) => kind === "tax" && values.at(-1) !== 0)];
  return signed.length > 1 && signed.every(({ isNegative, looksNegative }) => isNegative || looksNegative);
}

/** The entries with the refunded amount as their total, or else without any total that is negative. */
export function withOneSign(entries: Entry[], refund: boolean): Entry[] {
  return entries.map((entry) => {
    if (refund) return entry.kind === "refund" ? { ...entry, kind: "grand_total" } : entry;
    return isTotal(entry) && entry.isNegative ? { ...entry, kind: "refund" } : entry;
  });
}

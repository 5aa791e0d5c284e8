import type { DraftLine } from "../drafts/schema";

/** What the bank says replaces what a receipt gave. The parts of a split bill keep their amounts. */
function charged(line: DraftLine, charge: DraftLine, isSplit: boolean): DraftLine {
  const { cardLineId, paidBy, amount, currency } = charge;
  if (isSplit) return { ...line, cardLineId, paidBy };
  const { currencyFrom: _, ...kept } = line;
  return {
    ...kept,
    ...{ cardLineId, paidBy, amount, currency },
    ...(currency !== line.currency && { tax: charge.tax, personal: undefined }),
    date: line.date || charge.date,
    merchant: line.merchant || charge.merchant,
    category: line.category || charge.category,
  };
}

/** Adds an unfiled item's line to a draft. If its receipt or its transaction is there already, it joins that line. */
export function mergeLine(lines: DraftLine[], added: DraftLine): DraftLine[] {
  const { cardLineId, receiptIds } = added;
  const hasReceipt = (line: DraftLine): boolean => line.receiptIds.some((id) => receiptIds.includes(id));
  if (!cardLineId) return lines.some(hasReceipt) ? lines : [...lines, added];

  const parts = lines.filter((line) => line.cardLineId === cardLineId);
  if (parts.length > 0)
    return lines.some(hasReceipt)
      ? lines
      : lines.map((line) =>
          parts.includes(line)
            ? {
                ...line,
                receiptIds: [...line.receiptIds, ...receiptIds],
                tax: line.tax || (parts.length > 1 ? "" : added.tax),
              }
            : line,
        );

  const typed = lines.filter(
    (line) => !line.cardLineId && !line.allowance && line.receiptIds.length === 1 && hasReceipt(line),
  );
  if (typed.length === 0) return [...lines, added];
  return lines.map((line) => (typed.includes(line) ? charged(line, added, typed.length > 1) : line));
}

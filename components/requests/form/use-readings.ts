import { useQueries } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { fillFromReceipt } from "@/lib/expenses/drafts/fill-from-receipt";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import type { ReceiptView } from "@/lib/expenses/model/receipt-schema";
import { currentLocale } from "@/lib/language";
import { apiQuery, readApi } from "../../data/api";
import { lacksCurrency } from "./draft-line";
import type { Intake } from "./draft-uploads";
import { isBeingRead } from "./draft-uploads";
import type { Draft } from "./use-draft";

// The event stream tells of a reading at once. This is for when it is down.
const POLL_MS = 3000;
const MOST_WATCHED = 8;

function stageAfter({ total, date, merchant }: ReceiptView["reading"]): Intake["stage"] {
  return total || date || merchant ? "read" : "unread";
}

/** Fills each line once its receipt has been read. */
export function useReadings(
  draft: Draft,
  changeLine: (id: string, change: (line: DraftLine) => DraftLine) => void,
): void {
  const locale = currentLocale();
  const fill = (lineId: string, receipt: ReceiptView): void =>
    changeLine(lineId, (line) =>
      line.receiptIds.includes(receipt.id) && !line.allowance ? fillFromReceipt(line, receipt, locale) : line,
    );
  // They are read in order, so the rest cannot be ready yet.
  const watched = draft.intakes.filter(({ stage }) => stage === "reading").slice(0, MOST_WATCHED);
  const answers = useQueries({
    queries: watched.map(({ receiptId }) => ({
      ...apiQuery("/receipts/{id}", { id: receiptId ?? "" }),
      refetchInterval: POLL_MS,
    })),
  });
  useEffect(() => {
    watched.forEach(({ key, lineId }, index) => {
      const receipt = answers[index]?.data;
      if (!receipt || receipt.reading.status === "pending") return;
      draft.open().uploads.update(key, { stage: stageAfter(receipt.reading) });
      // Receipts that are still to be read may agree with a likely currency, or put it in doubt.
      const isLast = draft.intakes.filter(isBeingRead).length === 1;
      fill(lineId, isLast ? receipt : { ...receipt, likelyCurrency: undefined });
    });
  });

  const fillCurrencies = useEffectEvent(async (signal: AbortSignal) => {
    for (const {
      id,
      receiptIds: [receiptId],
    } of draft.content.lines.filter(lacksCurrency)) {
      const receipt = receiptId
        ? await readApi("/receipts/{id}", { id: receiptId }, signal).catch(() => undefined)
        : undefined;
      if (receipt?.likelyCurrency) fill(id, receipt);
    }
  });
  const areAllRead = !draft.intakes.some(isBeingRead);
  useEffect(() => {
    const stop = new AbortController();
    if (areAllRead) void fillCurrencies(stop.signal);
    return () => stop.abort();
  }, [areAllRead]);
}

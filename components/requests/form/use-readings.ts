import { useQueries } from "@tanstack/react-query";
import { useEffect } from "react";
import { fillFromReceipt } from "@/lib/expenses/drafts/fill-from-receipt";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import type { ReceiptView } from "@/lib/expenses/model/receipt-schema";
import { currentLocale } from "@/lib/language";
import { apiQuery } from "../../data/api";
import type { Intake } from "./draft-uploads";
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
  // They are read in order, so the rest cannot be ready yet.
  const watched = draft.intakes.filter(({ stage }) => stage === "reading").slice(0, MOST_WATCHED);
  const answers = useQueries({
    queries: watched.map(({ receiptId }) => ({
      ...apiQuery("/receipts/{id}", { id: receiptId ?? "" }),
      refetchInterval: POLL_MS,
    })),
  });
  useEffect(() => {
    watched.forEach(({ key, lineId, receiptId = "" }, index) => {
      const receipt = answers[index]?.data;
      if (!receipt || receipt.reading.status === "pending") return;
      draft.open().uploads.update(key, { stage: stageAfter(receipt.reading) });
      changeLine(lineId, (line) =>
        line.receiptIds.includes(receiptId) && !line.allowance
          ? fillFromReceipt(line, receipt, locale)
          : line,
      );
    });
  });
}

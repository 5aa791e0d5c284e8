import { useQueries } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { v4 as uuid } from "uuid";
import type { DraftLine } from "@/lib/drafts/schema";
import { currentLocale } from "@/lib/language/translate";
import type { ReceiptView } from "@/lib/receipts/schema";
import { apiQuery } from "../../data/api";
import { toFailure } from "../../data/use-command";
import { uploadReceipt } from "../../receipts/upload-receipt";
import { withReading } from "./draft-line";

/** A file on its way into a line. */
export interface Intake {
  key: string;
  lineId: string;
  name: string;
  stage: "sending" | "reading" | "read" | "no_currency" | "unread";
  /** From 0 to 1. */
  sent: number;
  receiptId?: string;
}

interface Receipts {
  intakes: Intake[];
  /** Resolves to what was wrong with the file, or to null once it is on the line. */
  attach(file: File, lineId: string): Promise<string | null>;
}

// The event stream tells of a reading at once. This is for when it is down.
const POLL_MS = 3000;
const MOST_WATCHED = 8;

/** Lines of a saved draft that was left before its receipts had been read. */
function leftUnread(lines: DraftLine[]): Intake[] {
  return lines.flatMap(({ id, amount, allowance, receiptIds: [receiptId] }) =>
    receiptId && !amount && !allowance
      ? { key: id, lineId: id, name: "", stage: "reading" as const, sent: 1, receiptId }
      : [],
  );
}

function stageAfter({ total, currency, date, merchant }: ReceiptView["reading"]): Intake["stage"] {
  if (total && !currency) return "no_currency";
  return total || date || merchant ? "read" : "unread";
}

/** Uploads receipts onto lines, and fills each line once its receipt has been read. */
export function useReceipts(
  initial: DraftLine[],
  changeLine: (id: string, change: (line: DraftLine) => DraftLine) => void,
): Receipts {
  const locale = currentLocale();
  const [intakes, setIntakes] = useState(() => leftUnread(initial));
  const update = (key: string, change: Partial<Intake>): void =>
    setIntakes((all) => all.map((intake) => (intake.key === key ? { ...intake, ...change } : intake)));

  // They are read in order, so the rest cannot be ready yet.
  const watched = intakes.filter(({ stage }) => stage === "reading").slice(0, MOST_WATCHED);
  const answers = useQueries({
    queries: watched.map(({ receiptId }) => ({
      ...apiQuery<ReceiptView>(`/receipts/${receiptId}`),
      refetchInterval: POLL_MS,
    })),
  });
  useEffect(() => {
    watched.forEach(({ key, lineId, receiptId = "" }, index) => {
      const reading = answers[index]?.data?.reading;
      if (!reading || reading.status === "pending") return;
      update(key, { stage: stageAfter(reading) });
      changeLine(lineId, (line) =>
        line.receiptIds.includes(receiptId) && !line.allowance ? withReading(line, reading, locale) : line,
      );
    });
  });

  async function attach(file: File, lineId: string): Promise<string | null> {
    const key = uuid();
    setIntakes((all) => [...all, { key, lineId, name: file.name, stage: "sending", sent: 0 }]);
    try {
      const { id } = await uploadReceipt(file, (sent) => update(key, { sent }));
      changeLine(lineId, (line) => ({ ...line, receiptIds: [...line.receiptIds, id] }));
      update(key, { stage: "reading", receiptId: id });
      return null;
    } catch (error) {
      setIntakes((all) => all.filter((intake) => intake.key !== key));
      return `${file.name}: ${toFailure(error).detail}`;
    }
  }
  return { intakes, attach };
}

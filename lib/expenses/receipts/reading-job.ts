import { readReceipt } from "@/lib/intake/receipts/client";
import type { ReceiptReading } from "@/lib/intake/receipts/protocol";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { calendarDate } from "@/lib/platform/input";
import { log } from "@/lib/platform/log";
import { Problem } from "@/lib/platform/problem";
import { enqueue, type Job } from "@/lib/platform/services/jobs";
import { announcePersonalChange } from "@/lib/platform/services/live";
import { matchReceipts } from "../cards/match-receipts";
import { cardLinesLock } from "../model/card-line";
import { ORIGINAL_PAGE, readReceiptFile } from "./get-receipt";
import { type Turn, takeTurn } from "./store";

export const READ_RECEIPT = "read-receipt";

/** Every unread receipt has a job. That reads whichever receipt's turn it is, and is queued again if its own still waits. */
export interface ReadingJob {
  receiptId: string;
}

async function readFile({ id, dateOrder }: Turn): Promise<ReceiptReading | undefined> {
  const { timeZone } = await loadDirectory();
  try {
    const original = await readReceiptFile(id, ORIGINAL_PAGE);
    return await readReceipt(original, { dateOrder: dateOrder ?? undefined, today: today(timeZone) });
  } catch (err) {
    if (!(err instanceof Problem) || err.code === "unavailable") throw err;
    // The person types the fields themselves then, which is better than waiting through retries.
    log.warn({ err, receiptId: id }, "A receipt could not be read");
    return undefined;
  }
}

async function read(job: ReadingJob): Promise<void> {
  const turn = await transaction(() => takeTurn(job.receiptId));
  if (!turn) return;
  const { id: receiptId, ownerId } = turn;
  const reading = await readFile(turn);
  await transaction(async () => {
    const data = { reading: reading && { ...reading }, readingStatus: reading ? "done" : "failed" } as const;
    await lockNames([cardLinesLock(ownerId)]);
    const date = calendarDate.safeParse(reading?.date).data;
    await db().receipt.update({ where: { id: receiptId }, data: { ...data, day: date && new Date(date) } });
    if (receiptId !== job.receiptId) await enqueue([{ name: READ_RECEIPT, data: job }]);
    if (date) await matchReceipts(ownerId, [date, date]);
    await announcePersonalChange(receiptId, [ownerId]);
    const links = await db().requestReceipt.findMany({
      where: { receiptId },
      select: { request: { select: { id: true, cards: true } } },
    });
    for (const { request } of links)
      await announcePersonalChange(request.id, [ownerId, ...request.cards.map(({ personId }) => personId)]);
  });
}

export const readingJob: Job<ReadingJob> = { name: READ_RECEIPT, run: read };

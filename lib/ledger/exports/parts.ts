import { setImmediate as nextTurn } from "node:timers/promises";
import { inExportTurn } from "@/lib/platform/services/export-turns";
import type { BookedEntry, ClosedBatch } from "../journal/read-batch";
import { balancedGroups } from "./balanced-groups";
import type { Journal, Span, Writer } from "./writer";

/** One file's share of a batch. */
export interface Part extends Span {
  period: string;
  /** Counts the files of one period. */
  index: number;
  rowCount: number;
}

export type PlacedJournal<Row> = Journal<Row> & { part: Part };

/** One journal, unless the entry is too long for a file. Then it is several, and each balances. */
function journalsOf<Row>(writer: Writer<Row>, entry: BookedEntry): Journal<Row>[] {
  const pieces: Row[][] = [];
  for (const group of balancedGroups(entry.postings)) {
    const rows = writer.rowsOf(group);
    const last = pieces.at(-1);
    if (last && last.length + rows.length <= writer.maxRows) last.push(...rows);
    else if (rows.length > 0) pieces.push(rows);
  }
  return pieces.map((rows, index) => ({ entry, rows, piece: pieces.length > 1 ? index + 1 : null }));
}

/** Pages of journals, each with the part that it falls in. Every reading of a batch gives the same parts. */
export async function* placeJournals<Row>(
  writer: Writer<Row>,
  batch: ClosedBatch,
): AsyncGenerator<PlacedJournal<Row>[]> {
  const filling = new Map<string, Part>();
  const place = (journal: Journal<Row>): PlacedJournal<Row> => {
    const { date } = journal.entry;
    const period = writer.periodOf?.(date) ?? "";
    let part = filling.get(period);
    if (!part || part.rowCount + journal.rows.length > writer.maxRows) {
      part = { period, index: (part?.index ?? 0) + 1, rowCount: 0, from: date, through: date };
      filling.set(period, part);
    }
    part.rowCount += journal.rows.length;
    if (date < part.from) part.from = date;
    if (date > part.through) part.through = date;
    return { ...journal, part };
  };
  for await (const entries of batch.entries()) {
    yield entries.flatMap((entry) => journalsOf(writer, entry)).map(place);
    await nextTurn();
  }
}

/** Reads the whole batch, so whatever the writer refuses is refused here. There is always a part. */
export async function planParts<Row>(writer: Writer<Row>, batch: ClosedBatch): Promise<Part[]> {
  const parts = new Set<Part>();
  const pages = placeJournals(writer, batch);
  for (;;) {
    const { done, value } = await inExportTurn(() => pages.next());
    if (done) break;
    for (const { part } of value) parts.add(part);
  }
  if (parts.size === 0)
    return [{ period: "", index: 1, rowCount: 0, from: batch.through, through: batch.through }];
  return [...parts].sort((a, b) => a.period.localeCompare(b.period) || a.index - b.index);
}

import { Problem } from "@/lib/platform/problem";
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

/** Is given a batch's entries page by page, and tells each journal's part. Every reading of a batch gives the same parts. */
export function startPlacing<Row>(writer: Writer<Row>): (entries: BookedEntry[]) => PlacedJournal<Row>[] {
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
    return { part, ...journal };
  };
  return (entries) => entries.flatMap((entry) => journalsOf(writer, entry)).map(place);
}

/** What a system's files would be, or why it can have none. */
export type Plan = Part[] | Problem;

function orRefusal<Value>(work: () => Value): Value | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Problem && error.code === "invalid") return error;
    throw error;
  }
}

/** Reads the whole batch, once for all of these writers, so whatever one refuses is found here. There is always a part. */
export async function planParts(writers: (() => Writer<unknown>)[], batch: ClosedBatch): Promise<Plan[]> {
  const plans = writers.map((writer) =>
    orRefusal(() => ({ place: startPlacing(writer()), parts: new Set<Part>() })),
  );
  const pages = batch.entries();
  while (plans.some((plan) => !(plan instanceof Problem))) {
    const { done, value: entries } = await inExportTurn(() => pages.next());
    if (done) break;
    for (const [index, plan] of plans.entries()) {
      if (plan instanceof Problem) continue;
      const placed = orRefusal(() => plan.place(entries));
      if (placed instanceof Problem) plans[index] = placed;
      else for (const { part } of placed) plan.parts.add(part);
    }
  }
  const empty = { period: "", index: 1, rowCount: 0, from: batch.through, through: batch.through };
  return plans.map((plan) => {
    if (plan instanceof Problem) return plan;
    const parts = [...plan.parts].sort((a, b) => a.period.localeCompare(b.period) || a.index - b.index);
    return parts.length > 0 ? parts : [empty];
  });
}

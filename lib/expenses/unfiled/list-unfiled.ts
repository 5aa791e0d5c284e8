import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { cardOwnersFor, isRemovable, presentCardLine } from "../cards/card-lines";
import { dayKeySchema, selectCardLines } from "../cards/store";
import { presentOwnReceipts } from "../receipts/present-own-receipts";
import { readReceipts } from "../store/read-receipts";
import { type UnfiledItem, unfiledQuery } from "./schema";
import { selectDraftsHolding, selectLoneReceipts } from "./store";

/** The caller's receipts and card transactions that are in no live request, newest first. A pair is one item. */
export async function listUnfiled(caller: Person, input: unknown): Promise<Page<UnfiledItem>> {
  const { cursor, limit, removed } = parseInput(unfiledQuery, input);
  const page = { limit, removed, after: readCursor(cursor, dayKeySchema) };
  const directory = await loadDirectory();
  const rows = await selectCardLines(cardOwnersFor(directory, caller), page);
  // Receipts older than a full page of transactions cannot be on this page, and most are paired and slow to pass over.
  const lone = await selectLoneReceipts(caller.id, { ...page, notBefore: rows[limit]?.date });
  const found = [
    ...rows.map((row) => ({ id: row.id, date: row.date, row, receiptId: row.receiptId })),
    ...lone.map(({ id, date }) => ({ id, date, row: null, receiptId: id })),
  ]
    .sort((one, other) => (one.date + one.id < other.date + other.id ? 1 : -1))
    .slice(0, limit + 1);

  const stored = await readReceipts(found.flatMap(({ receiptId }) => receiptId ?? []));
  const views = await presentOwnReceipts(
    caller.id,
    stored.filter(({ removedAt }) => removed || !removedAt),
  );
  const receipts = new Map(views.map((receipt) => [receipt.id, receipt]));
  const drafts = await selectDraftsHolding(caller.id, [...found.map(({ id }) => id), ...receipts.keys()]);
  return toPage(
    found,
    limit,
    ({ date, id }) => [date, id],
    ({ id, date, row, receiptId }) => ({
      id,
      date,
      cardLine: row && presentCardLine(directory, caller, row),
      receipt: receipts.get(receiptId ?? "") ?? null,
      removable: !row || isRemovable(row),
      draftId: drafts.get(id) ?? drafts.get(receiptId ?? "") ?? null,
    }),
  );
}

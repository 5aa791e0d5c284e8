import { downloadTable, type TableFormat } from "@/lib/intake/tables/download-table";
import { t } from "@/lib/language/translate";
import { toDecimal } from "@/lib/money/amount";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { db, sql } from "@/lib/platform/database/database";
import type { Download } from "@/lib/platform/download";
import { Problem } from "@/lib/platform/problem";
import type { BatchAccounts } from "./batches";
import type { JournalEntry } from "./journal-entries";

const ENTRIES_A_PAGE = 1000;

type Row = Omit<JournalEntry, "postings"> & {
  id: number;
  request: number | null;
  account: string;
  amount: number;
};

export async function exportBatch(caller: Person, number: string, format: TableFormat): Promise<Download> {
  requireOverseer(caller);
  const batch = /^\d{1,9}$/.test(number)
    ? await db().journalBatch.findUnique({ where: { number: Number(number) } })
    : null;
  if (!batch) throw new Problem("not_found", t("There is no such batch."));
  const accounts = batch.accounts as BatchAccounts;
  const { currency } = await loadDirectory();
  return downloadTable<Row>(
    `journal-${batch.number}`,
    format,
    [
      ["Batch", "number", () => batch.number],
      ["Entry", "number", (row) => row.id],
      ["Date", "date", (row) => row.date],
      ["Kind", "text", (row) => row.kind],
      ["Account", "text", (row) => accounts[row.account]?.code],
      ["Account name", "text", (row) => accounts[row.account]?.name],
      ["Debit", "amount", (row) => (row.amount > 0 ? toDecimal(row.amount, currency) : null)],
      ["Credit", "amount", (row) => (row.amount < 0 ? toDecimal(-row.amount, currency) : null)],
      ["Currency", "text", () => currency.code],
      ["Request", "number", (row) => row.request],
      ["Person", "text", (row) => row.person],
      ["Memo", "text", (row) => row.memo],
    ],
    (last) =>
      sql<Row>(
        `SELECT id, kind, date::text, person, memo, (SELECT number FROM request WHERE id = e."requestId") AS request, key AS account, value::bigint AS amount
         FROM (SELECT * FROM journal_entry WHERE "batchNumber" = $1 AND id > $2 ORDER BY id LIMIT ${ENTRIES_A_PAGE}) e, jsonb_each_text(postings)
         WHERE value <> '0' ORDER BY id, amount DESC, key COLLATE "C"`,
        [batch.number, last?.id ?? 0],
      ),
  );
}

import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { requireWriter } from "@/lib/company/permissions";
import { toMinor, toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { sql } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { sha256 } from "@/lib/platform/secrets";
import { requireAnswered } from "@/lib/spreadsheets/columns";
import { mapInTurns } from "@/lib/spreadsheets/in-turns";
import { bytesOfUpload } from "@/lib/spreadsheets/upload";
import { matchReceipts } from "./match-receipts";
import { readStatement } from "./reader/read-statement";
import type { StatementReading, StatementRow } from "./reader/reading";
import { type Imported, type StatementSummary, statementImportSchema, statementUploadSchema } from "./schema";

const SAMPLE_ROWS = 20;

async function read(
  caller: Person,
  { file, options = {} }: z.output<typeof statementUploadSchema>,
): Promise<StatementReading> {
  requireWriter(caller);
  return readStatement(await bytesOfUpload(caller.id, file), options, (await loadDirectory()).currency.code);
}

/** Every row as an import would take it. What the file leaves open is refused, by name. */
export async function previewStatement(
  caller: Person,
  input: unknown,
): Promise<Omit<StatementReading, "questions">> {
  return requireAnswered(await read(caller, parseInput(statementUploadSchema, input)));
}

/** What a form needs in order to ask: the guesses, the open questions, the sums and the first rows. */
export async function summariseStatement(caller: Person, input: unknown): Promise<StatementSummary> {
  const { rows, ...reading } = await read(caller, parseInput(statementUploadSchema, input));
  const sums = new Map<string, number>();
  for (const row of rows) sums.set(row.currency, (sums.get(row.currency) ?? 0) + toMinor(row));
  return {
    ...reading,
    rows: rows.slice(0, SAMPLE_ROWS),
    count: rows.length,
    totals: [...sums].map(([code, minor]) => toMoney(minor, currencyOf(code))),
  };
}

/** Identical rows differ by their turn, so two in one file both count, and the file again adds neither. */
function fingerprinter(): (row: StatementRow) => string {
  const turns = new Map<string, number>();
  return ({ date, amount, currency, merchant }) => {
    const key = `${date} ${amount} ${currency} ${merchant.toUpperCase().replace(/\s/g, "")}`;
    const turn = (turns.get(key) ?? 0) + 1;
    turns.set(key, turn);
    return sha256(`${turn} ${key}`).slice(0, 22);
  };
}

export async function importStatement(caller: Person, input: unknown): Promise<Imported> {
  const { paidBy, ...upload } = parseInput(statementImportSchema, input);
  const { rows, skipped } = requireAnswered(await read(caller, upload));
  const fingerprintOf = fingerprinter();
  const lines = await mapInTurns(rows, (row) => ({
    ...row,
    id: uuid(),
    amount: toMinor(row),
    fingerprint: fingerprintOf(row),
  }));
  return command(caller, async ({ actor }) => {
    // Importing again with the other answer corrects the card of lines that are still open.
    const [{ added } = { added: 0 }] = await sql<{ added: number }>(
      `WITH saved AS (
         INSERT INTO card_line AS l (id, "personId", "paidBy", fingerprint, date, amount, currency, merchant)
         SELECT id, $2::uuid, $3::"Payer", fingerprint, date, amount, currency, merchant
         FROM json_populate_recordset(null::card_line, $1) ORDER BY fingerprint
         ON CONFLICT ("personId", fingerprint) DO UPDATE SET "paidBy" = excluded."paidBy"
         WHERE l.open AND l."paidBy" <> excluded."paidBy"
         RETURNING xmax = 0 AS is_new)
       SELECT count(*) FILTER (WHERE is_new) AS added FROM saved`,
      [JSON.stringify(lines), actor.id, paidBy],
    );
    return {
      added,
      alreadyThere: lines.length - added,
      skipped: skipped.length,
      receiptsMatched: await matchReceipts(actor.id),
    };
  });
}

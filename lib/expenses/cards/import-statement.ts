import type { z } from "zod";
import { CARD_DIGITS, lastDigits } from "@/lib/intake/statements/card-number";
import { readStatement } from "@/lib/intake/statements/read-statement";
import type { StatementReading } from "@/lib/intake/statements/reading";
import { requireAnswered } from "@/lib/intake/tables/columns";
import { mapInTurns } from "@/lib/intake/tables/in-turns";
import { bytesOfUpload, fileNameOf } from "@/lib/intake/tables/upload";
import { t } from "@/lib/language";
import { toMinor, toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { everydayCommand } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireWriter } from "@/lib/org/company/permissions";
import { lockNames } from "@/lib/platform/database/locks";
import { groupBy } from "@/lib/platform/group-by";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import type { Payer } from "@/prisma/generated/enums";
import { cardLinesLock } from "../model/card-line";
import { announceUnfiled } from "./card-lines";
import type { Statement } from "./identify-card";
import { daysOf } from "./identify-card";
import { recordImport } from "./imports";
import { matchReceipts } from "./match-receipts";
import { contentOf } from "./match-rows";
import { recheckClaimsFor } from "./recheck-claims";
import { recallAnswers, rememberAnswers } from "./remembered-answers";
import { type Imported, type StatementSummary, statementImportSchema, statementUploadSchema } from "./schema";
import { storeStatements } from "./store-statement";

const SAMPLE_ROWS = 20;
const MAX_CARDS = 1000;

export async function readUpload(
  caller: Person,
  { file, options = {} }: z.output<typeof statementUploadSchema>,
  asksOnDoubt = false,
): Promise<StatementReading> {
  requireWriter(caller);
  const bytes = await bytesOfUpload(caller.id, file);
  return readStatement(bytes, options, (await loadDirectory()).currency.code, {
    asksOnDoubt,
    recall: (layout) => recallAnswers(caller.id, layout),
  });
}

/** Every row as an import would take it. What the file leaves open is refused, by name. */
export async function previewStatement(
  caller: Person,
  input: unknown,
): Promise<Omit<StatementReading, "questions" | "source">> {
  const { source: _, ...reading } = await readUpload(caller, parseInput(statementUploadSchema, input));
  return requireAnswered(reading);
}

/** What a form needs in order to ask: the guesses, the open questions, the sums and the first rows. */
export async function summariseStatement(caller: Person, input: unknown): Promise<StatementSummary> {
  const {
    rows,
    source: _,
    ...reading
  } = await readUpload(caller, parseInput(statementUploadSchema, input), true);
  const sums = new Map<string, number>();
  for (const row of rows) sums.set(row.currency, (sums.get(row.currency) ?? 0) + toMinor(row));
  return {
    ...reading,
    rows: rows.slice(0, SAMPLE_ROWS),
    count: rows.length,
    totals: [...sums].map(([code, minor]) => toMoney(minor, currencyOf(code))),
  };
}

/** One statement for each card in the file. `cardOf` names a row's card, given the digits that it shows. */
export async function statementsIn(
  { rows, source }: Pick<StatementReading, "rows" | "source">,
  paidBy: Payer,
  cardOf: (shown?: string) => string | undefined,
): Promise<Statement[]> {
  const read = await mapInTurns(rows, ({ date, currency, merchant, reference = null, card, ...row }) => {
    const cells = source?.cells.get(row.row);
    const written = cells && { cells, fee: row.fee ? toMinor({ amount: row.fee, currency }) : 0 };
    const stored = { date, currency, merchant, reference, amount: toMinor({ ...row, currency }), written };
    return { card: cardOf(card), stored, content: contentOf(stored) };
  });
  const cards = groupBy(read, ({ card }) => card);
  if (cards.size > MAX_CARDS)
    throw invalidField("file", t("A statement holds at most {most} cards.", { most: MAX_CARDS }));
  return [...cards].map(([digits, own]) => ({
    digits,
    paidBy,
    hash: sha256(
      own
        .map(({ content }) => content)
        .sort()
        .join("\n"),
    ).slice(0, 22),
    rows: own.map(({ stored }) => stored),
  }));
}

export async function importStatement(caller: Person, input: unknown): Promise<Imported> {
  const { paidBy, card = "", ...upload } = parseInput(statementImportSchema, input);
  const reading = requireAnswered(await readUpload(caller, upload));
  const { rows, skipped, balanceCheck } = reading;
  const statements = await statementsIn(reading, paidBy, (shown = lastDigits(card)) =>
    shown?.slice(-CARD_DIGITS),
  );
  return everydayCommand(caller, async ({ actor, directory }) => {
    await lockNames([cardLinesLock(actor.id)]);
    const imported = await storeStatements(actor.id, statements);
    await recheckClaimsFor(directory, actor.id, imported);
    await announceUnfiled([actor.id]);
    const added = imported.filter(({ before }) => !before).length;
    const file = { fileName: fileNameOf(upload.file), hash: "", isCompanys: false };
    const id = added > 0 ? await recordImport(actor, file, imported) : null;
    await rememberAnswers(actor.id, id, reading, upload.options);
    return {
      id,
      balanceCheck,
      added,
      alreadyThere: rows.length - added,
      skipped: skipped.length,
      receiptsMatched: rows.length > 0 ? await matchReceipts(actor.id, daysOf(rows)) : 0,
    };
  });
}

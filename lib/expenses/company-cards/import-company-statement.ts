import { CARD_DIGITS, NO_CARD } from "@/lib/intake/statements/card-number";
import type { StatementRow } from "@/lib/intake/statements/reading";
import { requireAnswered } from "@/lib/intake/tables/columns";
import { mapInTurns } from "@/lib/intake/tables/in-turns";
import { fileNameOf } from "@/lib/intake/tables/upload";
import { allOf, phrase, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { command } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { groupBy } from "@/lib/platform/group-by";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import { daysOf, type Statement } from "../cards/identify-card";
import { readUpload, statementsIn } from "../cards/import-statement";
import { recordImport } from "../cards/imports";
import { type ImportedRow, matchRows } from "../cards/match-rows";
import { rememberAnswers } from "../cards/remembered-answers";
import { type Imported, statementUploadSchema } from "../cards/schema";
import { upsertCardLines } from "../cards/store";
import { newCardLine } from "../cards/store-statement";
import { cardLinesLock } from "../model/card-line";
import { COMPANY_CARDS_LOCK, handToHolder, requireCardKeeper, settleWithHolders } from "./hand-to-holder";
import { selectCompanyRows, selectOwnImporters } from "./store";

function requireOneStatement(rows: StatementRow[]): void {
  if (rows.length === 0) throw invalidField("file", t("The file has no row that can be imported."));
  if (!rows.some(({ card }) => card))
    throw invalidField("columns.card", t("Say which column has each row's card number (columns.card)."));
  const currencies = [...new Set(rows.map(({ currency }) => currency))];
  if (currencies.length > 1)
    throw invalidField(
      "columns.amount",
      t(
        "A statement must add up in one currency, and this has {currencies}. Choose the column of billed amounts, or import each currency's file by itself.",
        { currencies: allOf(currencies) },
      ),
    );
}

async function storeRows(
  statements: Statement[],
  days: [string, string],
): Promise<{ all: ImportedRow[]; changed: ImportedRow[] }> {
  const keys = statements.map(({ digits = NO_CARD }) => digits);
  await db().companyCard.createMany({ data: keys.map((digits) => ({ digits })), skipDuplicates: true });
  const cards = await db().companyCard.findMany({ where: { digits: { in: keys } } });
  const holderOf = new Map(cards.map(({ digits, holderId }) => [digits, holderId]));
  const holderIds = cards.flatMap(({ holderId }) => holderId ?? []);
  await lockNames(holderIds.map(cardLinesLock));
  const stored = groupBy(await selectCompanyRows(keys, days), ({ companyCard }) => companyCard);
  const ownImporters = await selectOwnImporters(holderIds);

  const cardsOf = groupBy(cards, ({ holderId }) => holderId);
  const unsaved: ImportedRow[][] = [];
  const known: ImportedRow[][] = [];
  const changed: ImportedRow[][] = [];
  for (const statement of statements) {
    const { digits: companyCard = NO_CARD, hash, rows } = statement;
    const personId = holderOf.get(companyCard) ?? null;
    const matches = matchRows(rows, stored.get(companyCard) ?? []);
    const card = companyCard === NO_CARD ? hash : companyCard.slice(-CARD_DIGITS);
    const fresh = await mapInTurns(
      rows.filter((row) => !matches.has(row)),
      (row) => newCardLine(row, { personId, companyCard, card, paidBy: "company", statement: hash }),
    );
    known.push([...matches.values()].map((row) => ({ before: row, after: row })));
    const adopts = personId && ownImporters.has(personId) && fresh.length > 0;
    const placed = adopts
      ? await handToHolder(personId, statement, fresh)
      : fresh.map((after) => ({ after }));
    // Saved at once where the holder has another card, which must not adopt the same row.
    if (adopts && cardsOf.get(personId)?.length !== 1)
      await upsertCardLines(placed.map(({ after }) => after));
    else unsaved.push(placed);
    changed.push(placed);
  }
  await upsertCardLines(unsaved.flat().map(({ after }) => after));
  return { all: [...known, ...changed].flat(), changed: changed.flat() };
}

/** Finance imports one statement for all of the company's cards. The same rows again are the same statement. */
export async function importCompanyStatement(
  caller: Person,
  input: unknown,
): Promise<Imported & { id: string }> {
  requireCardKeeper(caller);
  const upload = parseInput(statementUploadSchema, input);
  const reading = requireAnswered(await readUpload(caller, upload));
  const { rows, skipped, balanceCheck } = reading;
  requireOneStatement(rows);
  const statements = await statementsIn(reading, "company", (shown) => shown ?? NO_CARD);
  const hash = sha256(
    statements
      .map(({ digits, hash }) => `${digits} ${hash}`)
      .sort()
      .join(),
  );
  const fileName = fileNameOf(upload.file);

  return command(caller, async ({ actor, directory }) => {
    requireCardKeeper(actor);
    await lockNames([COMPANY_CARDS_LOCK]);
    const counts = {
      added: 0,
      alreadyThere: rows.length,
      skipped: skipped.length,
      receiptsMatched: 0,
      balanceCheck,
    };
    const same = await db().import.findFirst({ where: { hash, isCompanys: true } });
    if (same) {
      await rememberAnswers(actor.id, null, reading, upload.options);
      return { id: same.id, ...counts };
    }

    const { all, changed } = await storeRows(statements, daysOf(rows));
    const id = await recordImport(actor, { fileName, hash, isCompanys: true }, all);
    await rememberAnswers(actor.id, id, reading, upload.options);
    const receiptsMatched = await settleWithHolders(directory, changed);
    await recordActivity("card_changed", actor.id, {
      subject: phrase("imported the card statement {fileName}", { fileName }),
    });
    const added = all.filter(({ before }) => !before).length;
    return { id, ...counts, added, alreadyThere: rows.length - added, receiptsMatched };
  });
}

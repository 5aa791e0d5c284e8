import { isDeepStrictEqual } from "node:util";
import { v7 as uuid } from "uuid";
import { mapInTurns } from "@/lib/intake/tables/in-turns";
import { phrase } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { groupBy } from "@/lib/platform/group-by";
import type { Payer } from "@/prisma/generated/enums";
import type { CardLine } from "../model/card-line";
import { identifyCard, type KnownCard, type Statement } from "./identify-card";
import { type ImportedRow, matchRows, type Row } from "./match-rows";
import { selectCardLinesNear, selectCards, upsertCardLines } from "./store";

export async function readKnownCards(personId: string, rows: Row[]): Promise<KnownCard[]> {
  const cards = await selectCards(personId);
  const near = await selectCardLinesNear(personId, rows);
  const rowsOf = groupBy(near, ({ card }) => card);
  return cards
    .filter(({ card }) => rowsOf.has(card))
    .map((card) => ({ ...card, rows: rowsOf.get(card.card) ?? [] }));
}

/** A row that is seen again learns its card and its id. It can always become the company's, and an open one the person's. */
function seenAgain(stored: CardLine, row: Row, card: string, paidBy: Payer): CardLine {
  if (stored.companyCard) return stored;
  const corrects = stored.paidBy !== paidBy && (stored.open || paidBy === "company");
  return {
    ...stored,
    card,
    reference: row.reference ?? stored.reference,
    ...(corrects && { paidBy, wasCompanyPaid: paidBy === "employee" }),
  };
}

export function newCardLine(
  { date, amount, currency, merchant, reference }: Row,
  {
    personId,
    companyCard,
    card,
    paidBy,
    statement,
  }: Pick<CardLine, "personId" | "companyCard" | "card" | "paidBy" | "statement">,
): CardLine {
  // Each field is named, because an object made by spreading takes four times the memory, and a file has 50,000.
  return {
    id: uuid(),
    personId,
    companyCard,
    card,
    statement,
    reference,
    date,
    amount,
    currency,
    merchant,
    paidBy,
    wasCompanyPaid: false,
    open: true,
    requestId: null,
  };
}

/** Adds to a person's card transactions the rows that are new. */
export async function storeStatements(personId: string, statements: Statement[]): Promise<ImportedRow[]> {
  const allRows = statements.flatMap(({ rows }) => rows);
  let known = allRows.length > 0 ? await readKnownCards(personId, allRows) : [];
  const changes: ImportedRow[] = [];
  for (const statement of statements) {
    const { rows, paidBy, hash } = statement;
    const { card, stored } = identifyCard(statement, known);
    const matches = matchRows(rows, stored);
    // The same rows under new ids are from another file, and must not pass for second charges in the first.
    const file = stored.some((row) => row.statement === hash) ? uuid() : hash;
    const fresh = { personId, companyCard: null, card, paidBy, statement: file };
    await mapInTurns(rows, (row) => {
      const before = matches.get(row);
      changes.push({
        before,
        after: before ? seenAgain(before, row, card, paidBy) : newCardLine(row, fresh),
      });
    });
    // A stored row is one card's, so the file's next card cannot have it too.
    const taken = new Set(matches.values());
    if (taken.size > 0)
      known = known.map((other) => ({ ...other, rows: other.rows.filter((row) => !taken.has(row)) }));
  }
  const saved = changes.filter(({ before, after }) => !isDeepStrictEqual(before, after));
  await upsertCardLines(saved.map(({ after }) => after));
  const count = saved.filter(
    ({ before, after }) => before?.paidBy === "company" && after.paidBy !== "company",
  ).length;
  if (count > 0) {
    const subject = phrase(
      "changed {count, plural, one {# card transaction} other {# card transactions}} from a company card to their own",
      { count },
    );
    await recordActivity("card_changed", personId, { subject });
  }
  return changes;
}

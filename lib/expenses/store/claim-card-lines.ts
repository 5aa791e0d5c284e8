import { t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import type { Staff } from "@/lib/org/company/directory";
import { db, sql } from "@/lib/platform/database/database";
import { sentTogether } from "@/lib/platform/database/group-commands";
import type { Write } from "@/lib/platform/database/write-together";
import { invalidField, Problem } from "@/lib/platform/problem";
import type { Line } from "../graph/state";
import { isWholeCharge } from "../model/as-charged";
import { type CardLine, DAYS_LATER, leaversOf } from "../model/card-line";
import { isLive, type ProposedLine, type RequestChange, type RequestRecord } from "../model/record";
import { MOST_TIP_PERCENT } from "../model/tips";

export const CARD_LINE_COLUMNS = `id, "personId", "companyCard", card, statement, reference, date::text, amount, currency, merchant, "paidBy", "wasCompanyPaid", open, "requestId"`;

/** A person's card transactions that bear on one request. */
export interface CardLinesFor {
  /** Those that its lines claim, by id. */
  claimed: Map<string, CardLine>;
  /** Those from about a line's day, with its amount or, open on a company card, with that and a tip. */
  alike: CardLine[];
}

export function cardLineIdsOf(lines: Pick<Line, "cardLineId">[]): string[] {
  return [...new Set(lines.flatMap(({ cardLineId }) => cardLineId ?? []))];
}

/** Whose transactions these lines claim. That is someone else only for a person who has left. */
export async function holdersOfCardLines(lines: Pick<Line, "cardLineId">[]): Promise<string[]> {
  const ids = cardLineIdsOf(lines);
  const rows =
    ids.length > 0
      ? await db().cardLine.findMany({ where: { id: { in: ids } }, select: { personId: true } })
      : [];
  return rows.flatMap(({ personId }) => personId ?? []);
}

type Bill = Pick<Line, "cardLineId" | "claimed" | "date">;

const selectAlike = sentTogether(async (asked: { personId: string; lines: Bill[] }[]) => {
  const bills = asked.flatMap(({ personId, lines }, asker) =>
    lines.map(({ claimed, date }) => ({ asker, person: personId, amount: claimed, day: date })),
  );
  // OFFSET 0 keeps each look-up on its index.
  const rows = await sql<CardLine & { asker: number }>(
    `SELECT DISTINCT ON (asker, id) asker, found.*
     FROM (SELECT DISTINCT * FROM json_to_recordset($1) line (asker int, person uuid, amount bigint, day date)) line,
       LATERAL (SELECT ${CARD_LINE_COLUMNS} FROM card_line WHERE "personId" = person
         AND amount BETWEEN line.amount AND line.amount + greatest(line.amount, 0) * ${MOST_TIP_PERCENT} / 100
         AND (amount = line.amount OR open AND "paidBy" = 'company')
         AND date BETWEEN day + ${DAYS_LATER.least} AND day + ${DAYS_LATER.most} OFFSET 0) found`,
    [JSON.stringify(bills)],
  );
  return asked.map((_, index): CardLine[] =>
    rows.flatMap(({ asker, ...row }) => (asker === index ? row : [])),
  );
});

export async function readCardLinesFor(personId: string, lines: Bill[]): Promise<CardLinesFor> {
  const ids = cardLineIdsOf(lines);
  const alike = await selectAlike({ personId, lines });
  const claimed =
    ids.length === 0
      ? []
      : await sql<CardLine>(`SELECT ${CARD_LINE_COLUMNS} FROM card_line WHERE id = ANY($1)`, [ids]);
  return { alike, claimed: new Map(claimed.map((row) => [row.id, row])) };
}

/** The company's statement must add up, so all of a row is filed, as business or as personal. */
function requireWholeCharge(path: string, row: CardLine, lines: ProposedLine[]): void {
  const parts = lines.filter(({ cardLineId }) => cardLineId === row.id);
  if (isWholeCharge(parts, row)) return;
  throw invalidField(
    path,
    t("The card was charged {amount} at {merchant}. File all of it, and mark any part that was personal.", {
      amount: toMoney(row.amount, currencyOf(row.currency)),
      merchant: row.merchant,
    }),
  );
}

/** Refuses card transactions that this request cannot have. The caller holds the person's `cardLinesLock`. */
export function requireClaimable(
  directory: Staff,
  {
    kind,
    requesterId,
    lines,
    before,
  }: Pick<RequestRecord, "kind" | "requesterId"> & { lines: ProposedLine[]; before: RequestRecord | null },
  { claimed }: CardLinesFor,
): void {
  const had = new Set(cardLineIdsOf(before?.lines ?? []));
  const stored = new Set(before?.lines.map(({ id }) => id));
  const mayFile = ({ id, personId, paidBy }: CardLine): boolean =>
    personId === requesterId ||
    (before !== null && claimed.get(id)?.requestId === before.id) ||
    (personId !== null && paidBy === "company" && leaversOf(directory, requesterId).includes(personId));
  lines.forEach(({ id, cardLineId, merchant, paidBy, amount }, index) => {
    if (!cardLineId) return;
    const path = `lines.${index}.cardLineId`;
    const row = claimed.get(cardLineId);
    if (!row || !mayFile(row)) throw invalidField(path, t("You have no such imported transaction."));
    if (kind !== "claim")
      throw invalidField(
        path,
        t("A card transaction has been spent already, so it cannot go in a pre-approval."),
      );
    if (row.amount * amount < 0)
      throw invalidField(
        `lines.${index}.amount`,
        row.amount < 0
          ? t("{merchant} is a refund, so its amount is negative.", { merchant })
          : t("{merchant} is a charge, and not a refund.", { merchant }),
      );
    // A request that was rejected gets its transactions back when it is reopened, unless another has them by then.
    if (row.requestId ? row.requestId !== before?.id : !row.open && !had.has(row.id)) {
      const refusal = row.requestId
        ? t("The card transaction for {merchant} is already in another request.", { merchant })
        : t("The card transaction for {merchant} was already filed or removed.", { merchant });
      throw new Problem("conflict", refusal, { [path]: refusal });
    }
    // A stored line whose card has since proved to be the company's gets a finding instead.
    if (row.paidBy === "company" && paidBy !== "company" && !stored.has(id))
      throw invalidField(`lines.${index}.paidBy`, t("This came from a company card's statement."));
    if (row.companyCard && !stored.has(id)) requireWholeCharge(`lines.${index}.amount`, row, lines);
  });
}

function heldBy(request: RequestRecord | null): Set<string> {
  return new Set(request && isLive(request) ? cardLineIdsOf(request.lines) : []);
}

/** A request holds its card transactions for as long as it is live, and then gives them back. */
export function cardLineWrite(changes: RequestChange[]): Write {
  return {
    statement: `UPDATE card_line SET "requestId" = moved."requestId", open = moved."requestId" IS NULL, "removedAt" = null
      FROM json_populate_recordset(null::card_line, $rows) moved WHERE card_line.id = moved.id`,
    rows: changes.flatMap(({ before, after }) => {
      const [had, has] = [heldBy(before), heldBy(after)];
      return [...had, ...has]
        .filter((id) => had.has(id) !== has.has(id))
        .map((id) => ({ id, requestId: has.has(id) ? after.id : null }));
    }),
  };
}

import { z } from "zod";
import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { db, sql } from "@/lib/platform/database/database";
import { calendarDate, parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import { invalidField } from "@/lib/platform/problem";
import type { LineInput } from "@/lib/requests/input-schema";
import { type CardLineView, dismissalSchema } from "./schema";

const keySchema = z.tuple([calendarDate, z.guid()]);

/** The caller's imported lines that are neither claimed nor dismissed, newest first. */
export async function listCardLines(caller: Person, input: unknown): Promise<Page<CardLineView>> {
  const { cursor, limit } = parseInput(pageQuery, input);
  const lines = await sql<Omit<CardLineView, "amount"> & { amount: number }>(
    `SELECT id, date::text, amount, currency, merchant, "paidBy", "receiptId" FROM card_line l
     WHERE "personId" = $1 AND open AND ($3::date IS NULL OR (date, id) < ($3, $4::uuid))
     ORDER BY l.date DESC, id DESC LIMIT $2`,
    [caller.id, limit + 1, ...(readCursor(cursor, keySchema) ?? [null, null])],
  );
  return toPage(
    lines,
    limit,
    ({ date, id }) => [date, id],
    (line) => ({ ...line, ...toMoney(line.amount, currencyOf(line.currency)) }),
  );
}

/** Puts private spending aside. It is remembered, so importing the file again does not bring it back. */
export async function dismissCardLines(caller: Person, input: unknown): Promise<{ count: number }> {
  const { ids } = parseInput(dismissalSchema, input);
  const where = { id: ids === "all" ? undefined : { in: ids }, personId: caller.id, open: true };
  return db().cardLine.updateMany({ where, data: { open: false, receiptId: null } });
}

/** Closes the imported lines that a submission claims. What the company's card paid cannot become repayable. */
export async function claimCardLines(person: Person, lines: LineInput[]): Promise<void> {
  const ids = lines.flatMap(({ cardLineId }) => cardLineId ?? []);
  if (ids.length === 0) return;
  const claimed = await db().cardLine.updateManyAndReturn({
    where: { id: { in: ids }, personId: person.id },
    data: { open: false },
  });
  const payers = new Map(claimed.map(({ id, paidBy }) => [id, paidBy]));
  lines.forEach(({ cardLineId, paidBy }, index) => {
    if (!cardLineId) return;
    if (!payers.has(cardLineId))
      throw invalidField(`lines.${index}.cardLineId`, t("You have no such imported line."));
    if (payers.get(cardLineId) === "company" && paidBy !== "company") {
      throw invalidField(`lines.${index}.paidBy`, t("This came from a company card's statement."));
    }
  });
}

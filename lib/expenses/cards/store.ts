import { z } from "zod";
import { CARD_DIGITS } from "@/lib/intake/statements/card-number";
import type { Person } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";
import { calendarDate } from "@/lib/platform/input";
import { readCursor } from "@/lib/platform/paging";
import { type CardLine, DAYS_LATER } from "../model/card-line";
import { CARD_LINE_COLUMNS } from "../store/claim-card-lines";
import { daysOf, type KnownCard } from "./identify-card";
import type { Row } from "./match-rows";
import type { CardLineView } from "./schema";

const keySchema = z.tuple([calendarDate, z.guid()]);

export function selectOpenCardLines(
  caller: Person,
  limit: number,
  cursor: string | undefined,
): Promise<(Omit<CardLineView, "amount"> & { amount: number })[]> {
  return sql(
    `SELECT id, date::text, amount, currency, merchant, "paidBy", "receiptId",
       CASE WHEN length(card) <= ${CARD_DIGITS} THEN card END AS card FROM card_line l
     WHERE "personId" = $1 AND open AND ($3::date IS NULL OR (date, id) < ($3, $4::uuid))
     ORDER BY l.date DESC, id DESC LIMIT $2`,
    [caller.id, limit + 1, ...(readCursor(cursor, keySchema) ?? [null, null])],
  );
}

export interface Loose {
  id: string;
  total: string;
  date: string;
  currency: string | null;
}

export type OpenLine = Pick<Loose, "id" | "date"> & { amount: number; currency: string };

export function selectLooseReceipts(personId: string, onlyReceiptId: string | undefined): Promise<Loose[]> {
  return sql(
    `SELECT DISTINCT ON (hash) id, reading->>'total' AS total, reading->>'date' AS date, reading->>'currency' AS currency
     FROM receipt r WHERE "ownerId" = $1 AND ($2::uuid IS NULL OR id = $2)
       AND reading->>'total' IS NOT NULL AND reading->>'date' IS NOT NULL
       AND NOT EXISTS (SELECT FROM receipt twin WHERE twin.hash = r.hash AND twin."ownerId" = $1 AND (
         EXISTS (SELECT FROM card_line WHERE "receiptId" = twin.id)
         OR EXISTS (SELECT FROM request_receipt WHERE attached AND "receiptId" = twin.id)))`,
    [personId, onlyReceiptId],
  );
}

export function selectUnmatchedCardLines(personId: string, dates: string[]): Promise<OpenLine[]> {
  return sql(
    `SELECT id, date::text, amount, currency FROM card_line WHERE "personId" = $1 AND open AND "receiptId" IS NULL
       AND date BETWEEN $2::date + ${DAYS_LATER.least} AND $3::date + ${DAYS_LATER.most}`,
    [personId, dates[0], dates.at(-1)],
  );
}

export function selectClaimsLike(personId: string, charges: CardLine[]): Promise<{ id: string }[]> {
  return sql(
    `SELECT id FROM request r WHERE "requesterId" = $1 AND kind = 'claim' AND status IN ('pending', 'approved', 'paid')
       AND EXISTS (SELECT FROM request_line WHERE "requestId" = r.id AND "paidBy" = 'employee'
         AND (claimed = ANY($2::bigint[]) OR "cardLineId" = ANY($3::uuid[])) OFFSET 0)`,
    [personId, [...new Set(charges.map(({ amount }) => amount))], charges.map(({ id }) => id)],
  );
}

export function selectCards(personId: string): Promise<Omit<KnownCard, "rows">[]> {
  return sql(
    `SELECT card, min(date)::text AS "firstDay", max(date)::text AS "lastDay" FROM card_line WHERE "personId" = $1 GROUP BY card`,
    [personId],
  );
}

export function selectCardLinesNear(personId: string, rows: Row[]): Promise<CardLine[]> {
  return sql(
    `SELECT ${CARD_LINE_COLUMNS} FROM card_line WHERE "personId" = $1
       AND date BETWEEN $2::date - ${DAYS_LATER.most} AND $3::date + ${DAYS_LATER.most} ORDER BY id`,
    [personId, ...daysOf(rows)],
  );
}

export function upsertCardLines(rows: CardLine[], personId: string): Promise<unknown[]> {
  return sql(
    `INSERT INTO card_line (id, "personId", card, statement, reference, date, amount, currency, merchant, "paidBy", "wasCompanyPaid")
     SELECT id, $2::uuid, card, statement, reference, date, amount, currency, merchant, "paidBy", "wasCompanyPaid"
     FROM json_populate_recordset(null::card_line, $1)
     ON CONFLICT (id) DO UPDATE SET card = excluded.card, reference = excluded.reference, "paidBy" = excluded."paidBy",
       "wasCompanyPaid" = excluded."wasCompanyPaid"`,
    [JSON.stringify(rows), personId],
  );
}

export function reopenCardLines(ids: string[]): Promise<unknown[]> {
  return sql(
    `UPDATE card_line SET open = true WHERE id = ANY($1) AND "requestId" IS NULL AND statement IS NOT NULL`,
    [ids],
  );
}

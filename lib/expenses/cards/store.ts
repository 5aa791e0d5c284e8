import { NIL } from "uuid";
import { z } from "zod";
import { now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import {
  insertColumns,
  modelColumns,
  overwrite,
  writeTogether,
} from "@/lib/platform/database/write-together";
import { inBatches } from "@/lib/platform/in-batches";
import { calendarDate } from "@/lib/platform/input";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import { Prisma } from "@/prisma/generated/client";
import { type CardLine, DAYS_LATER } from "../model/card-line";
import { LIVE_STATUSES } from "../model/record";
import { CARD_LINE_COLUMNS } from "../store/claim-card-lines";
import { daysOf, type KnownCard } from "./identify-card";
import type { ImportedRow, Row } from "./match-rows";

/** The key of a list that runs from the newest day. */
export const dayKeySchema = z.tuple([calendarDate, z.guid()]);

export type ListedCardLine = CardLine & { receiptId: string | null };

/** A person's own rows and the company-card rows of these leavers, newest first: the open ones, or else the removed. */
export function selectCardLines(
  [personId, ...leaverIds]: string[],
  { limit, after, removed }: { limit: number; after: [string, string] | null; removed?: boolean },
): Promise<ListedCardLine[]> {
  return sql(
    `SELECT l.* FROM unnest($1::uuid || $2::uuid[]) owner, LATERAL (
       SELECT ${CARD_LINE_COLUMNS}, "receiptId" FROM card_line c
       WHERE "personId" = owner AND (owner = $1 OR "paidBy" = 'company') AND ${removed ? `NOT open AND "removedAt" IS NOT NULL` : "open"}
         AND (date, id) < ($4::date, $5::uuid) ORDER BY c.date DESC, id DESC LIMIT $3) l
     ORDER BY date DESC, id DESC LIMIT $3`,
    [personId, leaverIds, limit + 1, ...(after ?? ["infinity", NIL])],
  );
}

export function selectCardLinesById(ids: string[]): Promise<ListedCardLine[]> {
  return sql(`SELECT ${CARD_LINE_COLUMNS}, "receiptId" FROM card_line WHERE id = ANY($1) ORDER BY date, id`, [
    ids,
  ]);
}

/** The ids of a person's live claims that have one of these charges, a line for the same amount, or a typed line from those days. */
export async function selectClaimsLike(personId: string, charges: CardLine[]): Promise<string[]> {
  const claims = await sql<{ id: string }>(
    `SELECT id FROM request r WHERE "requesterId" = $1 AND kind = 'claim' AND status = ANY($4)
       AND EXISTS (SELECT FROM request_line WHERE "requestId" = r.id
         AND (claimed = ANY($2::bigint[]) OR "cardLineId" = ANY($3::uuid[])
           OR "cardLineId" IS NULL AND date BETWEEN $5::date - ${DAYS_LATER.most} AND $6::date + ${-DAYS_LATER.least}) OFFSET 0)`,
    [
      personId,
      [...new Set(charges.map(({ amount }) => amount))],
      charges.map(({ id }) => id),
      LIVE_STATUSES,
      ...daysOf(charges),
    ],
  );
  return claims.map(({ id }) => id);
}

/** Each card that a person has rows of, with its first and last day. */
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

const ROWS_AT_ONCE = 1000;
const IMPORTED = modelColumns(Prisma.CardLineScalarFieldEnum, "open", "requestId", "removedAt", "receiptId");

/** A row that someone removed as private must be accounted for once it proves to be the company's. */
export async function upsertCardLines(rows: CardLine[]): Promise<void> {
  const returns = `card_line."removedAt" IS NOT NULL AND card_line."paidBy" <> excluded."paidBy"`;
  for (const batch of inBatches(rows, ROWS_AT_ONCE)) {
    await giveWayToCommands();
    const { statement, ...write } = insertColumns("card_line", IMPORTED, batch);
    const upsert = `${statement} ON CONFLICT (id) DO UPDATE SET ${overwrite(IMPORTED)},
      open = card_line.open OR ${returns}, "removedAt" = CASE WHEN NOT (${returns}) THEN card_line."removedAt" END`;
    await writeTogether({ saved: { ...write, statement: upsert } });
  }
}

export async function insertImportRows(importId: string, rows: ImportedRow[]): Promise<void> {
  await sql(`INSERT INTO import_row SELECT $1, * FROM unnest($2::uuid[], $3::boolean[])`, [
    importId,
    rows.map(({ after }) => after.id),
    rows.map(({ before }) => !before),
  ]);
}

/** The rows that would go with an import: those that an import added, and that no other import has. */
export function selectOnlyFrom(importId: string): Promise<CardLine[]> {
  return sql(
    `SELECT ${CARD_LINE_COLUMNS} FROM import_row own JOIN card_line ON id = "cardLineId" WHERE "importId" = $1 AND added
       AND NOT EXISTS (SELECT FROM import_row WHERE "cardLineId" = own."cardLineId" AND "importId" <> $1)`,
    [importId],
  );
}

/** Deletes an import with these of its rows. The rest pass to the other imports that have them. */
export async function deleteImport(importId: string, rowIds: string[]): Promise<void> {
  await sql(`DELETE FROM card_line WHERE id = ANY($1)`, [rowIds]);
  await sql(
    `UPDATE card_line SET "companyCard" = null FROM import_row own WHERE own."importId" = $1 AND own."cardLineId" = id
       AND "companyCard" IS NOT NULL AND NOT EXISTS (
         SELECT FROM import_row JOIN import ON import.id = "importId" WHERE "cardLineId" = own."cardLineId" AND "importId" <> $1 AND "isCompanys")`,
    [importId],
  );
  await sql(
    `WITH gone AS (DELETE FROM import_row WHERE "importId" = $1 RETURNING *)
     UPDATE import_row other SET added = true FROM gone WHERE gone.added AND other."cardLineId" = gone."cardLineId" AND other."importId" <> $1`,
    [importId],
  );
  await db().import.delete({ where: { id: importId } });
}

export async function markRemoved(ids: string[]): Promise<number> {
  return (
    await sql(`UPDATE card_line SET open = false, "removedAt" = $2 WHERE id = ANY($1) AND open RETURNING 1`, [
      ids,
      now(),
    ])
  ).length;
}

export async function restoreCardLines(ids: string[]): Promise<number> {
  const where = { id: { in: ids }, removedAt: { not: null } };
  return (await db().cardLine.updateMany({ where, data: { open: true, removedAt: null } })).count;
}

import { now } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { insertInto, modelColumns, overwrite, writeTogether } from "@/lib/platform/database/write-together";
import { Prisma } from "@/prisma/generated/client";
import type { InterruptRecord } from "./record";

export const BATCH_SIZE = 200;

const iso = (column: string): string =>
  `to_char("${column}" AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
const times = (...columns: string[]): string =>
  columns.map((column) => `'${column}', ${iso(column)}`).join(", ");

const RECORD = `to_jsonb(i) || jsonb_build_object(${times("postedAt", "closedAt", "waitingSince", "dueAt")},
    'stuck', false, 'reopenCheckpointId', null, 'deciderId', null,
    'cards', ARRAY(SELECT jsonb_build_object('personId', "personId", 'open', open, 'answer', answer, ${times("askedAt", "answeredAt")})
      FROM interrupt_card WHERE "interruptId" = i.id ORDER BY "askedAt", "personId")) AS record`;

export async function readInterrupts(ids: string[]): Promise<InterruptRecord[]> {
  const rows = await sql<{ record: InterruptRecord }>(
    `SELECT ${RECORD} FROM interrupt i WHERE id = ANY($1) ORDER BY number`,
    [ids],
  );
  return rows.map(({ record }) => record);
}

/** Two statements, because one that waited for the lock would read the cards as they were before. */
export async function lockInterrupts(ids: string[]): Promise<InterruptRecord[]> {
  await sql("SELECT FROM interrupt WHERE id = ANY($1) ORDER BY id FOR UPDATE", [ids]);
  return readInterrupts(ids);
}

export async function nextNumber(): Promise<number> {
  const [row] = await sql<{ number: number }>("SELECT nextval('interrupt_number_seq')::int AS number", []);
  return (row as { number: number }).number;
}

const { InterruptScalarFieldEnum, InterruptCardScalarFieldEnum } = Prisma;
const ROW_CONFLICT = `ON CONFLICT (id) DO UPDATE SET ${overwrite(modelColumns(InterruptScalarFieldEnum, "id", "number", "value", "responseSchema"))}`;
const CARD_CONFLICT = `ON CONFLICT ("interruptId", "personId") DO UPDATE SET ${overwrite(modelColumns(InterruptCardScalarFieldEnum, "interruptId", "personId"))}`;

export function writeInterrupts(records: InterruptRecord[]): Promise<void> {
  const cards = records.flatMap(({ id, cards }) => cards.map((card) => ({ ...card, interruptId: id })));
  return writeTogether({
    saved: insertInto("interrupt", records, ROW_CONFLICT),
    cards: insertInto("interrupt_card", cards, CARD_CONFLICT),
  });
}

type Waiting = Pick<InterruptRecord, "ownerId" | "askIds"> & { holders: string[]; ids: string[] };

/** Pending interrupts that are routed alike, as one row. */
export function groupPending(): Promise<Waiting[]> {
  return sql(`SELECT "ownerId", "askIds"::text[], array_agg(id)::text[] AS ids,
      ARRAY(SELECT "personId"::text FROM interrupt_card WHERE "interruptId" = i.id AND open ORDER BY "personId") AS holders
    FROM interrupt i WHERE status = 'pending' GROUP BY 1, 2, 4`);
}

export async function selectOverdueIds(): Promise<string[]> {
  const overdue = `SELECT id FROM interrupt WHERE "dueAt" <= $1 ORDER BY "dueAt" LIMIT ${BATCH_SIZE}`;
  return (await sql<{ id: string }>(overdue, [now()])).map(({ id }) => id);
}

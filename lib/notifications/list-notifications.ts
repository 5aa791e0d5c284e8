import { z } from "zod";
import { toMoney } from "@/lib/money/amount";
import { changeOwn } from "@/lib/org/company/change-company";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db, sql } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import type { Notification } from "./notify";
import { mailChoiceSchema, type NotificationView, readSchema } from "./schema";

const RECENT = 100;

/** Whether the notification `n`, of the request `r`, has been overtaken. */
const SETTLED = `CASE WHEN n.kind IN ('card', 'reminder') THEN NOT EXISTS (
    SELECT FROM card WHERE "requestId" = r.id AND "personId" = n."personId" AND open)
  WHEN n.kind = 'question' THEN r.status <> 'changes_requested'
  WHEN n.kind = 'approved' THEN r.status NOT IN ('approved', 'paid') OR r.total <> n.total
  WHEN n.kind = 'rejected' THEN r.status <> 'rejected' ELSE false END`;

const newest = (where: string, limit: number): string =>
  `(SELECT * FROM notification WHERE "personId" = $1 AND ${where} ORDER BY id DESC LIMIT ${limit}) n
   LEFT JOIN LATERAL (SELECT * FROM request WHERE id = n."requestId" OFFSET 0) r ON true`;

/** For a query whose first value is the person's id. */
export const COUNT_UNREAD = `(SELECT count(*) FROM ${newest("true", RECENT)} WHERE NOT read AND NOT ${SETTLED})`;

type Row = Omit<Notification, "at"> & {
  at: Date;
  settled: boolean;
  number: number;
  version: number;
  title: string;
  requesterId: string;
};

/** A person's notifications, newest first. `where` may use `$2`. */
export async function selectNotifications(
  personId: string,
  where: string,
  value: unknown,
  limit: number,
): Promise<NotificationView[]> {
  const rows = await sql<Row>(
    `SELECT n.*, ${SETTLED} AS settled, number, version, title, "requesterId"
     FROM ${newest(where, limit)} ORDER BY n.id DESC`,
    [personId, value],
  );
  const directory = await loadDirectory();
  return rows.map(
    ({
      id,
      kind,
      actorId,
      detail,
      at,
      read,
      settled,
      requestId,
      number,
      version,
      title,
      requesterId,
      total,
    }) => ({
      ...{ id, kind, detail, read, settled },
      actorName: actorId && personOf(directory, actorId).name,
      at: at.toISOString(),
      request:
        requestId === null
          ? null
          : {
              id: requestId,
              number,
              version,
              title,
              requesterName: personOf(directory, requesterId).name,
              total: total === null ? null : toMoney(total, directory.currency),
            },
    }),
  );
}

export async function listNotifications(caller: Person, input: unknown): Promise<Page<NotificationView>> {
  const { cursor, limit } = parseInput(pageQuery, input);
  const rows = await selectNotifications(
    caller.id,
    "($2::uuid IS NULL OR id < $2)",
    readCursor(cursor, z.guid()),
    limit + 1,
  );
  return toPage(
    rows,
    limit,
    ({ id }) => id,
    (row) => row,
  );
}

export async function markNotificationsRead(caller: Person, input: unknown): Promise<{ count: number }> {
  const { through } = parseInput(readSchema, input);
  return db().notification.updateMany({
    where: { personId: caller.id, read: false, id: { lte: through } },
    data: { read: true },
  });
}

export function setMailChoice(caller: Person, input: unknown): Promise<z.output<typeof mailChoiceSchema>> {
  const data = parseInput(mailChoiceSchema, input);
  return changeOwn(caller, ({ actor }) =>
    db().person.update({ where: { id: actor.id }, data, select: { mail: true } }),
  );
}

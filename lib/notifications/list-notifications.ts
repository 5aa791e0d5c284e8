import { z } from "zod";
import { toMoney } from "@/lib/money/amount";
import { changePreference } from "@/lib/org/company/change-company";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import { explainDeductions } from "./explain-deductions";
import { mailChoiceSchema, type NotificationView, readSchema } from "./schema";
import { type NotificationFilter, selectNotifications } from "./store";

/** A person's notifications, newest first. */
export async function readNotifications(
  personId: string,
  filter: NotificationFilter,
  limit: number,
): Promise<NotificationView[]> {
  const rows = await selectNotifications(personId, filter, limit);
  const directory = await loadDirectory();
  const deductions = await explainDeductions(personId, rows);
  return rows.map(({ id, kind, actorId, detail, at, read, settled, interrupt, requestId, ...request }) => ({
    ...{ id, kind, read, settled, interrupt },
    detail: deductions.get(id) ?? detail,
    actorName: actorId && personOf(directory, actorId).name,
    at: at.toISOString(),
    request:
      requestId === null
        ? null
        : {
            id: requestId,
            number: request.number,
            version: request.version,
            title: request.title,
            requesterName: personOf(directory, request.requesterId).name,
            total: request.total === null ? null : toMoney(request.total, directory.currency),
            cutFrom: request.cutFrom === null ? null : toMoney(request.cutFrom, directory.currency),
          },
  }));
}

export async function listNotifications(caller: Person, input: unknown): Promise<Page<NotificationView>> {
  const { cursor, limit } = parseInput(pageQuery, input);
  const views = await readNotifications(caller.id, { beforeId: readCursor(cursor, z.guid()) }, limit + 1);
  return toPage(views, limit, ({ id }) => id);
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
  return changePreference(caller, ({ actor }) =>
    db().person.update({ where: { id: actor.id }, data, select: { mail: true } }),
  );
}

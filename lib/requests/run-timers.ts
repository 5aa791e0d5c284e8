import type { Directory } from "@/lib/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/company/load-directory";
import { daysFromNow, now, today } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { lockRequests } from "./read-requests";
import type { RequestChange, RequestEvent, RequestRecord } from "./record";
import { rerouteRequests } from "./reroute-requests";
import { dealCards, openCardHolders } from "./routing";
import { saveRequests } from "./save-requests";

const BATCH_SIZE = 200;

/** The first missed deadline reminds. Each later one also asks the next person up, if there is one. */
function missDeadline(directory: Directory, before: RequestRecord): RequestChange[] {
  if (before.pause?.type !== "review" || !before.dueAt || new Date(before.dueAt) > now()) return [];
  const waiting = { ...before, dueAt: daysFromNow(before.pause.step.deadlineDays).toISOString() };
  const asked = openCardHolders(before);
  if (asked.length === 0) return [{ before, after: waiting, events: [] }];
  const after = dealCards(directory, { ...waiting, missedDeadlines: before.missedDeadlines + 1 });
  const added = openCardHolders(after).filter((id) => !asked.includes(id));
  const event: RequestEvent =
    added.length > 0
      ? { type: "escalated", actorId: null, data: { people: added } }
      : { type: "reminded", actorId: null, data: { people: asked } };
  return [{ before, after, events: [event] }];
}

function handleDueBatch(): Promise<number> {
  return transaction(async () => {
    const directory = await lockDirectory("shared");
    const due = await sql<{ id: string }>(
      `SELECT id FROM request WHERE "dueAt" <= $1 ORDER BY "dueAt" LIMIT ${BATCH_SIZE}`,
      [now()],
    );
    const requests = await lockRequests(due.map(({ id }) => id));
    await saveRequests(
      directory,
      [...requests.values()].flatMap((request) => missDeadline(directory, request)),
    );
    return due.length;
  });
}

/** Delegations start and end at the company's midnight. */
async function startNewDay(): Promise<void> {
  const isNewDay = async ({ timeZone }: Directory): Promise<boolean> =>
    (await db().company.count({ where: { routedOn: today(timeZone) } })) === 0;
  if (!(await isNewDay(await loadDirectory()))) return;
  await transaction(async () => {
    const directory = await lockDirectory("exclusive");
    if (!(await isNewDay(directory))) return;
    await rerouteRequests(directory);
    await db().company.updateMany({ data: { routedOn: today(directory.timeZone) } });
  });
}

/** Acts on everything that has fallen due. Due times live on the rows, so none is lost to a restart. */
export async function runTimers(): Promise<void> {
  await startNewDay();
  while ((await handleDueBatch()) === BATCH_SIZE);
}

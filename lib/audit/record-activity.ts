import { now } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { writeTogether } from "@/lib/platform/database/write-together";
import { type Chain, EMPTY_CHAIN, extendChain } from "./chain";
import { eventWrite } from "./event-write";
import type { Activity, ActivityData } from "./schema";

type Fields = Record<string, string | boolean | null>;

/** Adds to the company's history, in the transaction of the changes that it tells of. */
export async function recordActivities(
  actorId: string,
  entries: { type: Activity["type"]; data: ActivityData }[],
): Promise<void> {
  lockNames(["activity"]);
  const [chain = EMPTY_CHAIN] = await sql<Chain>(
    `SELECT seq AS "eventCount", hash AS "chainHead" FROM event WHERE "requestId" IS NULL ORDER BY "requestId" DESC, seq DESC LIMIT 1`,
  );
  const at = now().toISOString();
  const { links } = extendChain(
    chain,
    entries.map((entry) => ({ ...entry, requestId: null, actorId, at })),
  );
  writeTogether({ events: eventWrite(links) });
}

export function recordActivity(type: Activity["type"], actorId: string, data: ActivityData): Promise<void> {
  return recordActivities(actorId, [{ type, data }]);
}

export function changesBetween(before: Fields, after: Fields): NonNullable<ActivityData["changes"]> {
  const show = (value: Fields[string] | undefined): string =>
    typeof value === "boolean" ? (value ? "yes" : "no") : value || "none";
  return Object.keys(after)
    .map((field) => ({ field, before: show(before[field]), after: show(after[field]) }))
    .filter((change) => change.before !== change.after);
}

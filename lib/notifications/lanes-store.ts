import { sql } from "@/lib/platform/database/database";
import type { Delivery } from "@/prisma/generated/client";

// Times here are the database's, on which all servers agree.

export const HOLD_SECONDS = 20;

const DUE_AT = `coalesce("nextTryAt", '-infinity')`;
const NEW_HOLD = `now() + interval '${HOLD_SECONDS} seconds'`;

/**
 * Holds each lane's next due deliveries, up to the number that all servers together may be sending. `own` are those
 * that this server is sending, which count even if their hold has lapsed. The caller keeps other servers out.
 */
export function holdDueDeliveries(
  own: string[],
  most: { mail: number; webhook: number },
): Promise<Delivery[]> {
  return sql(
    `WITH RECURSIVE lanes (name) AS (
       SELECT min(lane) FROM delivery WHERE status = 'pending'
       UNION ALL SELECT (SELECT min(lane) FROM delivery WHERE status = 'pending' AND lane > name) FROM lanes WHERE name IS NOT NULL
     ), held AS (SELECT id, lane FROM delivery WHERE "heldUntil" > now() OR id = ANY($1))
     UPDATE delivery SET "heldUntil" = ${NEW_HOLD} WHERE id = ANY(ARRAY(
       SELECT due.id FROM lanes, LATERAL (
         SELECT id FROM delivery WHERE status = 'pending' AND lane = lanes.name AND ${DUE_AT} <= now()
           AND id NOT IN (SELECT id FROM held) ORDER BY ${DUE_AT}, id
         LIMIT greatest(0, CASE lanes.name WHEN 'mail' THEN $2::int ELSE $3::int END - (SELECT count(*) FROM held WHERE lane = lanes.name))
       ) due WHERE NOT EXISTS (SELECT FROM webhook WHERE id::text = lanes.name AND "pausedUntil" > now())
     )) AND status = 'pending' AND ${DUE_AT} <= now() RETURNING *`,
    [own, most.mail, most.webhook],
  );
}

export async function renewHolds(ids: string[]): Promise<void> {
  await sql(`UPDATE delivery SET "heldUntil" = ${NEW_HOLD} WHERE id = ANY($1) AND "heldUntil" IS NOT NULL`, [
    ids,
  ]);
}

import type { Activities } from "@/lib/org/company/activity";
import { now } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { writeTogether } from "@/lib/platform/database/write-together";
import { type Chain, EMPTY_CHAIN, extendChain } from "./chain";
import { eventWrite } from "./event-write";

/** Links entries onto the company's own chain. */
export async function chainActivities({ actorId, entries }: Activities): Promise<void> {
  await lockNames(["activity"]);
  const [chain = EMPTY_CHAIN] = await sql<Chain>(
    `SELECT seq AS "eventCount", hash AS "chainHead" FROM event WHERE "requestId" IS NULL ORDER BY "requestId" DESC, seq DESC LIMIT 1`,
  );
  const at = now().toISOString();
  const { links } = extendChain(
    chain,
    entries.map((entry) => ({ ...entry, requestId: null, actorId, at })),
  );
  await writeTogether({ events: eventWrite(links) });
}

import { z } from "zod";
import { say } from "@/lib/language";
import {
  type Activity,
  type ActivityArea,
  type ActivityData,
  activityQuery,
} from "@/lib/org/company/activity-schema";
import { type Person, personOf, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { searchWords } from "@/lib/platform/words";
import type { Event } from "@/prisma/generated/client";

const AREAS: Record<Activity["type"], ActivityArea> = {
  person_invited: "people",
  invitation_deleted: "people",
  person_joined: "people",
  person_changed: "people",
  delegation_set: "people",
  delegation_ended: "people",
  sign_in_changed: "sign_in",
  token_changed: "sign_in",
  policy_published: "policy",
  budget_set: "budgets",
  budget_removed: "budgets",
  rate_set: "money",
  rate_changed: "money",
  card_changed: "money",
  payout_changed: "money",
  journal_batched: "money",
  agent_asked: "agents",
  agent_answered: "agents",
  agent_cancelled: "agents",
  agent_orphaned: "agents",
  company_set_up: "settings",
  settings_changed: "settings",
  list_changed: "settings",
  list_item_removed: "settings",
};

const SEARCHED_AT_ONCE = 500;

function presentActivity(directory: Staff, { id, type, actorId, at, data }: Event): Activity {
  const actor = personOf(directory, actorId ?? "");
  return {
    ...(data as ActivityData),
    subject: say((data as ActivityData).subject),
    id: String(id),
    type: type as Activity["type"],
    actor: actor.email,
    actorName: actor.name,
    at: at.toISOString(),
  };
}

function hasWords({ actor, actorName, subject, changes = [] }: Activity, wanted: string[]): boolean {
  const values = changes.flatMap(({ field, before, after }) => [field, before, after]);
  const words = searchWords([actor, actorName, subject, ...values].join(" "));
  return wanted.every((start) => words.some((word) => word.startsWith(start)));
}

export async function listActivity(caller: Person, input: unknown): Promise<Page<Activity>> {
  requireOverseer(caller);
  const { cursor, limit, ownAccess, area, q = "" } = parseInput(activityQuery, input);
  const wanted = searchWords(q);
  const types = Object.entries(AREAS).flatMap(([type, its]) => (its === area ? [type] : []));
  const take = wanted.length > 0 ? SEARCHED_AT_ONCE : limit + 1;
  const found: { seq: number; activity: Activity }[] = [];

  // Searched here and not in SQL, because a subject has its words only once it is said in the reader's language.
  let before = readCursor(cursor, z.int32()) ?? undefined;
  while (found.length <= limit) {
    const events = await db().event.findMany({
      where: {
        requestId: null,
        seq: { lt: before },
        type: area && { in: types },
        data: ownAccess ? { path: ["ownAccess"], equals: true } : undefined,
      },
      orderBy: [{ requestId: "desc" }, { seq: "desc" }],
      take,
    });
    const directory = await loadDirectory();
    for (const event of events) {
      const activity = presentActivity(directory, event);
      if (wanted.length === 0 || hasWords(activity, wanted)) found.push({ seq: event.seq, activity });
    }
    if (events.length < take) break;
    before = events.at(-1)?.seq;
  }
  return toPage(
    found,
    limit,
    ({ seq }) => seq,
    ({ activity }) => activity,
  );
}

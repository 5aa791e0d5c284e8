import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { requireWriter } from "@/lib/company/permissions";
import { t } from "@/lib/language/translate";
import { db, sql } from "@/lib/platform/database/database";
import { isUuid, parseInput } from "@/lib/platform/input";
import type { Page } from "@/lib/platform/paging";
import { Problem } from "@/lib/platform/problem";
import { type DraftContent, type DraftSummary, type DraftView, draftSaveSchema } from "./schema";

const MAX_DRAFTS = 200;

function keyOf(person: Person, id: string): { personId: string; id: string } {
  if (!isUuid(id)) throw new Problem("not_found", t("A draft's id is a UUID."));
  return { personId: person.id, id };
}

/** Refuses to overwrite a revision that the caller has not seen, such as another tab's. */
export async function saveDraft(caller: Person, id: string, input: unknown): Promise<{ revision: number }> {
  const { revision, content } = parseInput(draftSaveSchema, input);
  return command(caller, async ({ actor }) => {
    requireWriter(actor);
    const key = keyOf(actor, id);
    if (revision === 0 && (await db().draft.count({ where: { personId: actor.id } })) >= MAX_DRAFTS) {
      throw new Problem(
        "invalid",
        t("You have {most} drafts. Submit or delete some first.", { most: MAX_DRAFTS }),
      );
    }
    const data = { content, revision: revision + 1 };
    const { count } = await (revision === 0
      ? db().draft.createMany({ data: { ...key, ...data }, skipDuplicates: true })
      : db().draft.updateMany({ where: { ...key, revision }, data }));
    if (count === 0)
      throw new Problem("conflict", t("This draft was changed, submitted or deleted somewhere else."));
    return { revision: data.revision };
  });
}

export async function getDraft(caller: Person, id: string): Promise<DraftView> {
  const draft = await db().draft.findFirst({ where: keyOf(caller, id) });
  if (!draft) throw new Problem("not_found", t("You have no such draft."));
  return { id: draft.id, revision: draft.revision, content: draft.content as DraftContent };
}

export async function listDrafts(caller: Person): Promise<Page<DraftSummary>> {
  const drafts = await sql<Omit<DraftSummary, "updatedAt"> & { updatedAt: Date }>(
    `SELECT id, coalesce(nullif(content->>'title', ''), content#>>'{lines,0,merchant}', '') AS title, jsonb_array_length(content->'lines') AS lines, "updatedAt"
     FROM draft WHERE "personId" = $1 ORDER BY "updatedAt" DESC`,
    [caller.id],
  );
  return {
    items: drafts.map((draft) => ({ ...draft, updatedAt: draft.updatedAt.toISOString() })),
    nextCursor: null,
  };
}

export async function discardDraft(caller: Person, id: string): Promise<{ id: string }> {
  await db().draft.deleteMany({ where: keyOf(caller, id) });
  return { id };
}

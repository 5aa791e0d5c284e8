import { isDeepStrictEqual } from "node:util";
import { currentLocale, t } from "@/lib/language";
import { everydayCommand } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { requireWriter } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { isUuid, parseInput } from "@/lib/platform/input";
import type { Page } from "@/lib/platform/paging";
import { wholePage } from "@/lib/platform/paging";
import { Problem } from "@/lib/platform/problem";
import { firstAnswerTo } from "@/lib/platform/services/once-per-key";
import type { Draft } from "@/prisma/generated/client";
import {
  type DraftContent,
  type DraftSummary,
  type DraftView,
  draftContentSchema,
  draftSaveSchema,
} from "./schema";
import { selectDrafts } from "./store";

const MAX_DRAFTS = 200;

/** What a draft has become. The changes to a request that was sent back are a draft with the request's id. */
export interface SubmittedAs {
  id: string;
  number: number;
}

function keyOf(person: { id: string }, id: string): { personId: string; id: string } {
  if (!isUuid(id)) throw new Problem("not_found", t("A draft's id is a UUID."));
  return { personId: person.id, id: id.toLowerCase() };
}

/** Holds a draft, which need not exist yet, until the transaction ends. */
async function lockDraft(key: { personId: string; id: string }): Promise<Draft | null> {
  await lockNames([`draft ${key.personId} ${key.id}`]);
  return db().draft.findFirst({ where: key });
}

export async function findSubmitted(person: Person, draftId: string): Promise<SubmittedAs | undefined> {
  const { id } = keyOf(person, draftId);
  const where = { id, requesterId: person.id, status: { not: "changes_requested" } } as const;
  const found =
    (await firstAnswerTo<SubmittedAs>(person.id, id)) ??
    (await db().request.findFirst({ where, select: { id: true, number: true } }));
  return found ? { id: found.id, number: found.number } : undefined;
}

/** A request that is sent back a second time must not get the changes that were typed for the first. */
async function findResubmitted(
  { personId, id }: { personId: string; id: string },
  since: string | undefined,
): Promise<SubmittedAs | null> {
  const resubmitted =
    since && (await db().event.count({ where: { requestId: id, type: "resubmit", at: { gt: since } } }));
  return resubmitted
    ? db().request.findFirst({ where: { id, requesterId: personId }, select: { id: true, number: true } })
    : null;
}

export function alreadySubmitted({ id, number }: SubmittedAs): Problem {
  const message = t("This was already submitted, as request #{number}.", { number });
  return new Problem("conflict", message, undefined, id);
}

function changedElsewhere(): Problem {
  return new Problem("conflict", t("This draft was changed or deleted somewhere else."));
}

/** Locks a draft that may be written, which need not exist yet. One that was submitted cannot be brought back. */
async function lockUnsubmitted(actor: Person, id: string, sentBackAt?: string): Promise<Draft | null> {
  requireWriter(actor);
  const key = keyOf(actor, id);
  const stored = await lockDraft(key);
  const submitted = (await findSubmitted(actor, id)) ?? (await findResubmitted(key, sentBackAt));
  if (submitted) throw alreadySubmitted(submitted);
  return stored;
}

async function writeDraft(
  actor: Person,
  id: string,
  stored: Draft | null,
  content: DraftContent,
): Promise<{ revision: number }> {
  if (!stored && (await db().draft.count({ where: { personId: actor.id } })) >= MAX_DRAFTS)
    throw new Problem(
      "invalid",
      t("You have {most} drafts. Submit or delete some first.", { most: MAX_DRAFTS }),
    );
  const key = keyOf(actor, id);
  const data = { content, revision: (stored?.revision ?? 0) + 1 };
  await db().draft.upsert({ where: { personId_id: key }, create: { ...key, ...data }, update: data });
  return { revision: data.revision };
}

/** Refuses to overwrite a revision that the caller has not seen. */
export async function saveDraft(caller: Person, id: string, input: unknown): Promise<{ revision: number }> {
  const { revision, content } = parseInput(draftSaveSchema, input);
  return everydayCommand(caller, async ({ actor }) => {
    const stored = await lockUnsubmitted(actor, id, content.sentBackAt);
    if (revision !== (stored?.revision ?? 0)) throw changedElsewhere();
    return writeDraft(actor, id, stored, content);
  });
}

/** Changes a new request's draft as it now stands, or starts it. For use inside a command. */
export async function changeDraft(
  actor: Person,
  id: string,
  change: (content: DraftContent) => Promise<DraftContent>,
): Promise<void> {
  const stored = await lockUnsubmitted(actor, id);
  if (await db().request.count({ where: { id, requesterId: actor.id } }))
    throw new Problem("conflict", t("That request was sent back. Open it and add to it there."));
  const before = parseInput(
    draftContentSchema,
    stored?.content ?? { title: "", kind: "claim", preApprovalId: "", locale: currentLocale(), lines: [] },
  );
  const after = parseInput(draftContentSchema, await change(before));
  if (!isDeepStrictEqual(before, after)) await writeDraft(actor, id, stored, after);
}

/** Deletes a draft as it is submitted, unless it has changes that the submitter has not seen. */
export async function consumeDraft(person: Person, id: string, seenRevision?: number): Promise<void> {
  const stored = await lockDraft(keyOf(person, id));
  if (!stored) return;
  if (stored.revision !== (seenRevision ?? stored.revision)) throw changedElsewhere();
  await deleteDraft(person.id, id);
}

export async function deleteDraft(personId: string, id: string): Promise<void> {
  await db().draft.deleteMany({ where: keyOf({ id: personId }, id) });
}

export async function getDraft(caller: Person, id: string): Promise<DraftView> {
  const draft = await db().draft.findFirst({ where: keyOf(caller, id) });
  if (!draft) {
    const submitted = await findSubmitted(caller, id);
    const message = submitted ? alreadySubmitted(submitted).message : t("You have no such draft.");
    throw new Problem("not_found", message, undefined, submitted?.id);
  }
  return { id: draft.id, revision: draft.revision, content: draft.content as DraftContent };
}

export async function listDrafts(caller: Person): Promise<Page<DraftSummary>> {
  const drafts = await selectDrafts(caller);
  return wholePage(drafts.map((draft) => ({ ...draft, updatedAt: draft.updatedAt.toISOString() })));
}

export async function discardDraft(caller: Person, id: string): Promise<{ id: string }> {
  await deleteDraft(caller.id, id);
  return { id };
}

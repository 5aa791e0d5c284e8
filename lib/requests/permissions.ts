import type { Person } from "@/lib/company/directory";
import { canOversee, isAdmin, isFinance } from "@/lib/company/permissions";
import type { Holder } from "@/lib/policy/core/find-holders";
import type { AnswerType } from "@/lib/workflow/pauses";
import type { RequestRecord } from "./record";

export type Action = AnswerType | "reopen" | "release" | "comment";

export function wasAsked(person: Person, request: RequestRecord): boolean {
  return request.cards.some((card) => card.personId === person.id);
}

export function canSee(person: Person, request: RequestRecord): boolean {
  return request.requesterId === person.id || canOversee(person) || wasAsked(person, request);
}

/** There is a decision to take back: a person's, or an automatic one. */
export function isReopenable(request: RequestRecord): boolean {
  // Only a first submission approves itself, so a later version means that something has followed it.
  const untouchedAutomatic = request.automatic && request.version === 1;
  return request.status !== "paid" && (request.reopenCheckpointId !== null || untouchedAutomatic);
}

export function isReleasable(request: RequestRecord): boolean {
  return request.kind === "pre_approval" && request.status === "approved" && request.total > 0;
}

/** What a person who can see a request may do to it now. The server enforces this, and screens follow it. */
export function allowedActions(person: Person, request: RequestRecord, holders: Holder[]): Action[] {
  const own = request.requesterId === person.id;
  if (!own && !person.canDecide) return [];
  const holds = holders.some(({ by }) => by === person.id);
  const mayGive = (answer: AnswerType): boolean => {
    if (answer === "withdraw" || answer === "resubmit") return own;
    return holds || (answer === "reassign" && isAdmin(person) && !own);
  };
  const actions: Action[] = (request.pause?.allowed ?? []).filter(mayGive);
  if (isReopenable(request) && !own && (request.deciderId === person.id || isFinance(person)))
    actions.push("reopen");
  if (isReleasable(request) && (own || isFinance(person))) actions.push("release");
  return [...actions, "comment"];
}

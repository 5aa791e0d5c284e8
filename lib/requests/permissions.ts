import type { Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { canOversee, isAdmin, isFinance, isOnlyPayer } from "@/lib/company/permissions";
import type { Holder } from "@/lib/policy/core/find-holders";
import type { AnswerType } from "@/lib/workflow/pauses";
import type { RequestRecord } from "./record";
import { isPaidFor } from "./record";

export type Action = AnswerType | "reopen" | "finish" | "release" | "comment";

export function wasAsked(person: Person, request: RequestRecord): boolean {
  return request.cards.some((card) => card.personId === person.id);
}

export function canSee(person: Person, request: RequestRecord): boolean {
  return request.requesterId === person.id || canOversee(person) || wasAsked(person, request);
}

function isUntouchedAutomatic({ automatic, lines }: RequestRecord): boolean {
  // Only closing a pre-approval lowers the lines of a request that nobody has edited.
  return automatic && lines.every(({ amount, claimed }) => amount === claimed);
}

/** There is a decision to take back: a person's, or an automatic one. */
export function isReopenable(request: RequestRecord): boolean {
  return !isPaidFor(request) && (request.reopenCheckpointId !== null || isUntouchedAutomatic(request));
}

/** The policy approved it, and nothing rests on that yet. */
export function isWithdrawableApproval(request: RequestRecord): boolean {
  return isUntouchedAutomatic(request) && !isPaidFor(request) && !request.reliedOn;
}

export function isReleasable(request: RequestRecord): boolean {
  return request.kind === "pre_approval" && request.status === "approved" && request.total > 0;
}

/** What a person who can see a request may do to it now. The server enforces this, and screens follow it. */
export function allowedActions(
  { actor: person, directory }: Scope,
  request: RequestRecord,
  holders: Holder[],
): Action[] {
  const own = request.requesterId === person.id;
  if (!own && !person.canDecide) return [];
  const holds = holders.some(({ by }) => by === person.id);
  const actsForLeaver = isFinance(person) && directory.people.get(request.requesterId)?.active === false;
  const mayGive = (answer: AnswerType): boolean => {
    if (answer === "withdraw") return own || actsForLeaver;
    if (answer === "resubmit") return own;
    return holds || (answer === "reassign" && isAdmin(person) && !own);
  };
  const actions: Action[] = (request.pause?.allowed ?? []).filter(mayGive);
  if (isWithdrawableApproval(request) && mayGive("withdraw")) actions.push("withdraw");
  if (actsForLeaver && request.pause?.type === "revision") actions.push("finish");
  // The only payer needs someone else's approval before they can pay their own claim.
  const mayReopen = own
    ? request.automatic && isOnlyPayer(directory, person)
    : request.deciderId === person.id || isFinance(person);
  if (isReopenable(request) && mayReopen) actions.push("reopen");
  if (isReleasable(request) && (own || isFinance(person))) actions.push("release");
  return [...actions, "comment"];
}

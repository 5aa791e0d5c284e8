import type { Scope } from "@/lib/company/command";
import { personOf } from "@/lib/company/directory";
import { db } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import type { Holder } from "@/lib/policy/core/find-holders";
import { type Action, allowedActions, isReleasable, isReopenable } from "./permissions";
import type { EventType, RequestRecord } from "./record";
import { whereabouts } from "./routing";

const PAST_TENSE: Partial<Record<EventType, string>> = {
  approve: "approved",
  edit: "edited and approved",
  reject: "rejected",
  send_back: "sent back",
  reassign: "reassigned",
  resubmit: "resubmitted",
  finish: "resubmitted",
  withdraw: "withdrew",
  reopen: "reopened",
  release: "closed",
  set_rate: "set the exchange rate for",
  auto_approved: "approved",
};

/** Tells whoever came too late who acted first, and when. */
export async function conflict({ actor, directory }: Scope, request: RequestRecord): Promise<Problem> {
  if (request.pause?.type === "rate") return new Problem("conflict", request.pause.question);
  const last = await db().event.findFirst({
    where: { requestId: request.id, type: { in: Object.keys(PAST_TENSE) } },
    orderBy: { seq: "desc" },
  });
  if (!last)
    return new Problem("conflict", `This request is waiting for a decision, at version ${request.version}.`);
  const who = last.actorId ? personOf(directory, last.actorId) : null;
  const name = who ? (who.id === actor.id ? "You" : `${who.name} (${who.email})`) : "The policy";
  const payment =
    request.status === "paid" ? " It has been paid." : request.payoutId ? " It is in a payout." : "";
  const when = last.at.toLocaleString("en-US", {
    timeZone: directory.timeZone,
    dateStyle: "medium",
    timeStyle: "long",
  });
  return new Problem(
    "conflict",
    `${name} already ${PAST_TENSE[last.type as EventType]} this request on ${when}.${payment}`,
  );
}

function isPossible(request: RequestRecord, action: Exclude<Action, "comment">): boolean {
  if (action === "reopen") return isReopenable(request);
  if (action === "release") return isReleasable(request);
  if (action === "finish") return request.pause?.type === "revision";
  return request.pause?.allowed.includes(action) ?? false;
}

function refusal({ actor }: Scope, request: RequestRecord, action: Action): string {
  if (action === "withdraw" || action === "resubmit") return `Only the requester can ${action} a request.`;
  if (action === "finish") return "Only finance can finish a request, and only for someone who has left.";
  if (action === "release") return "Only the requester or finance can close a pre-approval.";
  if (request.requesterId === actor.id) return "Nobody decides their own request.";
  if (action === "reopen") return "Only the last decider or finance can reopen a request.";
  return "This request is not waiting on you.";
}

/** Refuses a version that is not the current one (409), then an actor who may not do this (403). */
export async function requireAction(
  scope: Scope,
  request: RequestRecord,
  action: Exclude<Action, "comment">,
  seenVersion: number,
): Promise<Holder[]> {
  if (seenVersion !== request.version || !isPossible(request, action)) throw await conflict(scope, request);
  const { holders } = whereabouts(scope.directory, request);
  if (!allowedActions(scope, request, holders).includes(action)) {
    throw new Problem("forbidden", refusal(scope, request, action));
  }
  return holders;
}

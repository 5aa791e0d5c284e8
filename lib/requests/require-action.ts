import type { Scope } from "@/lib/company/command";
import { personOf } from "@/lib/company/directory";
import { type Phrase, phrase } from "@/lib/language/phrase";
import { currentLocale, say, t } from "@/lib/language/translate";
import { readRegion } from "@/lib/people/read-region";
import { db } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import type { Holder } from "@/lib/policy/core/find-holders";
import {
  type Action,
  allowedActions,
  isReleasable,
  isReopenable,
  isWithdrawableApproval,
} from "./permissions";
import type { EventType, RequestRecord } from "./record";
import { whereabouts } from "./routing";

const PAST_TENSE: Partial<Record<EventType, Phrase>> = {
  approve: phrase("approved"),
  edit: phrase("edited and approved"),
  reject: phrase("rejected"),
  send_back: phrase("sent back"),
  reassign: phrase("reassigned"),
  resubmit: phrase("resubmitted"),
  finish: phrase("resubmitted"),
  withdraw: phrase("withdrew"),
  reopen: phrase("reopened"),
  release: phrase("closed"),
  set_rate: phrase("set the exchange rate for"),
  rate_corrected: phrase("corrected the exchange rate for"),
  card_charge_found: phrase("reopened"),
  auto_approved: phrase("approved"),
};

/** Tells whoever came too late who acted first, and when. */
export async function conflict({ actor, directory }: Scope, request: RequestRecord): Promise<Problem> {
  if (request.pause?.type === "rate") return new Problem("conflict", say(request.pause.question));
  const last = await db().event.findFirst({
    where: { requestId: request.id, type: { in: Object.keys(PAST_TENSE) } },
    orderBy: { seq: "desc" },
  });
  if (!last)
    return new Problem(
      "conflict",
      t("This request is waiting for a decision, at version {version}.", { version: request.version }),
    );
  const who = last.actorId ? personOf(directory, last.actorId) : null;
  const name = who ? (who.id === actor.id ? t("You") : `${who.name} (${who.email})`) : t("The policy");
  const payment =
    request.status === "paid"
      ? t("It has been paid.")
      : request.payoutId
        ? t("It is in a payout.")
        : request.paidByHand !== 0
          ? t("Part of it was paid by hand.")
          : request.reliedOn
            ? t("It has since been in a payout, in a closed month or used by a claim.")
            : "";
  const when = last.at.toLocaleString(currentLocale(), {
    timeZone: (await readRegion(actor)).timeZone ?? directory.timeZone,
    dateStyle: "medium",
    timeStyle: "long",
  });
  const did = PAST_TENSE[last.type as EventType] as Phrase;
  const told = t("{name} already {did} this request on {when}.", { name, did, when });
  return new Problem("conflict", `${told} ${payment}`.trim());
}

function isPossible(request: RequestRecord, action: Exclude<Action, "comment">): boolean {
  if (action === "reopen") return isReopenable(request);
  if (action === "release") return isReleasable(request);
  if (action === "finish") return request.pause?.type === "revision";
  return (
    request.pause?.allowed.includes(action) ?? (action === "withdraw" && isWithdrawableApproval(request))
  );
}

function refusal({ actor }: Scope, request: RequestRecord, action: Action): string {
  if (action === "withdraw") return t("Only the requester can withdraw a request.");
  if (action === "resubmit") return t("Only the requester can resubmit a request.");
  if (action === "finish") return t("Only finance can finish a request, and only for someone who has left.");
  if (action === "release") return t("Only the requester or finance can close a pre-approval.");
  if (request.requesterId === actor.id) return t("Nobody decides their own request.");
  if (action === "reopen") return t("Only the last decider or finance can reopen a request.");
  return t("This request is not waiting on you.");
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

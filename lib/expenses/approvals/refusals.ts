import type { Asker } from "@/lib/hitl/pause";
import { PLAIN_REFUSALS, type Refusals } from "@/lib/hitl/setup";
import { currentLocale, type Phrase, phrase, say, t } from "@/lib/language";
import type { Scope } from "@/lib/org/company/command";
import { type Directory, personOf } from "@/lib/org/company/directory";
import { readRegion } from "@/lib/org/people/store";
import { db } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import type { EventType, RequestRecord } from "../model/record";
import { isAwaitingRate } from "../model/record";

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
  recoded: phrase("recategorised"),
  set_rate: phrase("set the exchange rate for"),
  rate_corrected: phrase("corrected the exchange rate for"),
  card_charge_found: phrase("reopened"),
  auto_approved: phrase("approved"),
};

/** Tells whoever came too late who acted first, and when. */
export async function tooLate({ actor, directory }: Scope, request: RequestRecord): Promise<Problem> {
  if (request.pause && isAwaitingRate(request)) return new Problem("conflict", say(request.pause.question));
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

function whyForbidden({ by, thread: request }: Asker<RequestRecord, Directory>, action: string): string {
  if (action === "withdraw") return t("Only the requester can withdraw a request.");
  if (action === "resubmit") return t("Only the requester can resubmit a request.");
  if (action === "finish") return t("Only finance can finish a request, and only for someone who has left.");

  if (request.requesterId === by) return t("Nobody decides their own request.");
  if (action === "reopen") return t("Only the last decider or finance can reopen a request.");
  return t("This request is not waiting on you.");
}

export const refusals: Refusals<RequestRecord, Directory> = {
  missing: PLAIN_REFUSALS.missing,
  tooLate: (asker) =>
    asker.by
      ? tooLate({ actor: personOf(asker.world, asker.by), directory: asker.world }, asker.thread)
      : PLAIN_REFUSALS.tooLate(asker),
  forbidden: (asker, action) => new Problem("forbidden", whyForbidden(asker, action)),
};

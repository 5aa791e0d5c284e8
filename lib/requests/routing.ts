import { type Directory, personOf, policyOf } from "@/lib/company/directory";
import { now, today } from "@/lib/platform/clock";
import { findHolders, type Holder, type Routing } from "@/lib/policy/core/find-holders";
import type { Card, RequestRecord } from "./record";

/** All that decides who holds a request. */
export type Routed = Pick<RequestRecord, "requesterId" | "policyVersion" | "pause" | "missedDeadlines">;

/** The step that a request is paused on, in today's company. Null unless it waits on approvers. */
export function routingOf(directory: Directory, request: Routed): Routing | null {
  if (request.pause?.type !== "review") return null;
  return {
    org: directory,
    requesterId: request.requesterId,
    topApprover: policyOf(directory, request.policyVersion).topApprover,
    step: request.pause.step,
    signers: request.pause.signers,
    date: today(directory.timeZone),
    escalations: Math.max(0, request.missedDeadlines - 1),
  };
}

export type StuckCause = "nobody_eligible" | "not_joined" | "overdue" | "requester_left";

export interface Whereabouts {
  holders: Holder[];
  stuckBecause: StuckCause | null;
}

/** Finance sets rates. The requester is asked only when they are all of finance: their rate earns a review. */
function rateSetters({ roleHolders }: Directory, { requesterId }: Routed): Whereabouts {
  const others = roleHolders.finance.filter((id) => id !== requesterId);
  const setters = others.length > 0 ? others : roleHolders.finance;
  return {
    holders: setters.map((by) => ({ by, capacity: "finance", seat: 0, signsAgain: false })),
    stuckBecause: setters.length === 0 ? "nobody_eligible" : null,
  };
}

/** Who can answer a request now, and what, if anything, is holding it up. */
export function whereabouts(directory: Directory, request: Routed): Whereabouts {
  if (request.pause?.type === "rate") return rateSetters(directory, request);
  const routing = routingOf(directory, request);
  const abandoned = request.pause?.type === "revision" && !personOf(directory, request.requesterId).active;
  if (!routing) return { holders: [], stuckBecause: abandoned ? "requester_left" : null };
  const { holders, vacant } = findHolders(routing);
  if (vacant) return { holders, stuckBecause: "nobody_eligible" };
  if (!holders.some(({ by }) => personOf(directory, by).joined))
    return { holders, stuckBecause: "not_joined" };
  return { holders, stuckBecause: request.missedDeadlines > 0 ? "overdue" : null };
}

export function openCardHolders(request: RequestRecord): string[] {
  return request.cards.filter(({ open }) => open).map(({ personId }) => personId);
}

/** Opens a card for each holder and closes the rest. A card that stays as it was keeps its identity. */
export function dealCards(directory: Directory, request: RequestRecord): RequestRecord {
  const { holders, stuckBecause } = whereabouts(directory, request);
  const asked = new Set(holders.map(({ by }) => by));
  const askedAt = now().toISOString();
  const cards = request.cards.map((card): Card => {
    const open = asked.delete(card.personId);
    return open === card.open ? card : { ...card, open, askedAt: open ? askedAt : card.askedAt };
  });
  for (const personId of asked) cards.push({ personId, open: true, askedAt, answer: null, answeredAt: null });
  return { ...request, cards, stuck: stuckBecause !== null };
}

import { t } from "@/lib/language";
import { delegateOf, lineAbove, type Org } from "@/lib/org/company/org-chart";
import { extended } from "@/lib/platform/extended";
import type { Seat, Signature, Step } from "./steps";

/** Someone who may answer for a seat now. */
export interface Holder extends Signature {
  seat: number;
  /** They have signed before, which only the small-company setting allows. */
  signsAgain: boolean;
}

/** A step of one request, and everything that decides who may answer it. */
export interface Routing {
  org: Org;
  requesterId: string;
  topApprover: string | null;
  step: Step;
  signers: string[];
  date: string;
  /** How many levels up the line missed deadlines have taken it. */
  escalations: number;
}

type Principals = { ids: string[]; capacity: Signature["capacity"] };

function isEligible({ org, requesterId, signers }: Routing, id: string): boolean {
  return id !== requesterId && !signers.includes(id) && org.people.get(id)?.canDecide === true;
}

/** Why a step cannot be handed to someone whom the policy did not choose, or null when it can. */
export function handoverObstacle(routing: Routing, id: string): string | null {
  const { org, requesterId, signers, step } = routing;
  if (id === requesterId) return t("Nobody decides their own request.");
  if (signers.includes(id)) return t("They have already approved a step of this request.");
  if (!isEligible(routing, id)) return t("They cannot decide requests.");
  if (step.approver.kind === "role") {
    const { role } = step.approver;
    if (org.roleHolders[role].includes(id)) return null;
    const name = role === "admin" ? t("admin") : t("finance");
    return t("Only someone with the {role} role can approve this step.", { role: name });
  }
  return lineAbove(org, id).includes(requesterId) ? t("They report to the requester.") : null;
}

function standInsAbove(routing: Routing, id: string): string[] {
  return lineAbove(routing.org, id).filter((above) => !handoverObstacle(routing, above));
}

/** Who could fill a seat, best first. The first group with anyone eligible is asked. */
function* candidates(routing: Routing, seat: Seat): Generator<Principals> {
  const { org, requesterId, topApprover, step } = routing;
  const { approver } = step;
  const capacity =
    approver.kind === "role" ? approver.role : approver.kind === "people" ? "approver" : "manager";
  if (seat.reassignedTo && !handoverObstacle(routing, seat.reassignedTo)) {
    yield { ids: [seat.reassignedTo], capacity: approver.kind === "role" ? capacity : "approver" };
  }
  // Whoever has a seat of their own in this step is needed there.
  const free = (id: string): boolean => !step.seats.some((other) => other.owner === id && !other.signature);

  if (approver.kind === "role") {
    const holders = org.roleHolders[approver.role];
    yield { ids: holders.filter((id) => id === seat.owner), capacity };
    yield { ids: holders.filter(free), capacity };
    return;
  }
  if (approver.kind === "people") {
    const named = seat.owner ? [seat.owner] : approver.people;
    yield { ids: named, capacity };
    yield { ids: named.flatMap((id) => standInsAbove(routing, id).find(free) ?? []), capacity };
  } else {
    const line = lineAbove(org, requesterId).slice(approver.kind === "manager" ? 0 : 1);
    for (const id of line) yield { ids: [id], capacity };
  }
  if (topApprover) yield { ids: [topApprover].filter(free), capacity: "approver" };
  yield { ids: org.roleHolders.finance.filter(free), capacity: "finance" };
}

function signaturesFor(routing: Routing, seat: Seat): Signature[] {
  for (const { ids, capacity } of candidates(routing, seat)) {
    const chosen = ids.filter((id) => isEligible(routing, id));
    if (chosen.length === 0) continue;
    const escalated = routing.escalations
      ? chosen.flatMap((id) => standInsAbove(routing, id).slice(0, routing.escalations))
      : [];
    const principals = [...chosen, ...escalated];
    const delegates = principals.flatMap((id) => {
      const delegate = delegateOf(routing.org, id, routing.date);
      // Finance's turn stays within finance, also where it stands in for a missing manager.
      const keepsRole = capacity !== "finance" || routing.org.roleHolders.finance.includes(delegate ?? "");
      return delegate && keepsRole && !handoverObstacle(routing, delegate)
        ? [{ by: delegate, onBehalfOf: id, capacity }]
        : [];
    });
    return [...principals.map((by) => ({ by, capacity })), ...delegates];
  }
  return [];
}

/** Resolves a step's unsigned seats to people. `vacant` tells that some seat has nobody. */
export function findHolders(routing: Routing): { holders: Holder[]; vacant: boolean } {
  const offers = routing.step.seats.flatMap((seat, index): Holder[][] => {
    if (seat.signature) return [];
    const fresh = signaturesFor(routing, seat);
    const signsAgain = fresh.length === 0 && routing.org.smallCompany;
    const signatures = signsAgain ? signaturesFor({ ...routing, signers: [] }, seat) : fresh;
    return [signatures.map((signature) => extended(signature, { seat: index, signsAgain }))];
  });
  // A person answers for one seat: their own before anyone else's.
  const rank = ({ by, seat, onBehalfOf }: Holder): number =>
    routing.step.seats[seat]?.owner === by ? 0 : onBehalfOf ? 2 : 1;
  const byPerson = new Map<string, Holder>();
  for (const holder of offers.flat().sort((a, b) => rank(a) - rank(b))) {
    if (!byPerson.has(holder.by)) byPerson.set(holder.by, holder);
  }
  return { holders: [...byPerson.values()], vacant: offers.some((offer) => offer.length === 0) };
}

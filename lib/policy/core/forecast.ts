import type { Org } from "@/lib/org/company/org-chart";
import { extended } from "@/lib/platform/extended";
import { findHolders, type Holder, type Routing } from "./find-holders";
import type { Policy } from "./policy";
import { type Step, withSeats } from "./steps";

export interface ForecastStep {
  step: Step;
  holders: Holder[];
  vacant: boolean;
}

/** Signs each seat in turn with its first holder. Null when a seat has nobody. */
function presumeSigned(routing: Routing): string[] | null {
  let { step, signers } = routing;
  while (step.seats.some((seat) => !seat.signature)) {
    const [holder] = findHolders({ ...routing, step, signers }).holders;
    if (!holder) return null;
    const signed = extended(step.seats[holder.seat] ?? {}, { signature: holder });
    step = { ...step, seats: step.seats.with(holder.seat, signed) };
    signers = [...signers, holder.by];
  }
  return signers;
}

/** Who would be asked at each step, if the company stays as it is today. */
export function forecast(steps: Step[], start: Omit<Routing, "step">): ForecastStep[] {
  // `certain` are the only possible signers of earlier seats, so later steps do not show them.
  // `presumed` has one likely signer for every earlier seat, to tell whether a later one would be vacant.
  let certain = start.signers;
  let presumed = start.signers;
  return steps.map((planned, index) => {
    const routing = { ...start, escalations: index === 0 ? start.escalations : 0 };
    const seated = (signers: string[]): Routing =>
      extended(routing, {
        signers,
        step: withSeats(planned, start.org.roleHolders, [start.requesterId, ...signers]),
      });
    const shown = seated(certain);
    const { holders } = findHolders(shown);
    const principals = holders.filter((holder) => !holder.onBehalfOf);
    const alone = principals.filter(
      ({ seat }) => principals.filter((other) => other.seat === seat).length === 1,
    );
    certain = [...certain, ...alone.map(({ by }) => by)];
    const signed = presumeSigned(seated(presumed));
    presumed = signed ?? presumed;
    return { step: shown.step, holders, vacant: signed === null };
  });
}

/** The start of a request that nobody has signed. */
export function freshRouting(
  org: Org,
  policy: Policy,
  requesterId: string,
  date: string,
): Omit<Routing, "step"> {
  return { org, requesterId, topApprover: policy.topApprover, signers: [], date, escalations: 0 };
}

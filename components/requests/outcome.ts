import {
  approvedBy,
  autoApproved,
  rejectedBy,
  type Verdict,
  withdrawnBy,
} from "@/lib/expenses/graph/verdicts";
import { allOf, type Phrase, phrase, say } from "@/lib/language";
import type { Signature } from "@/lib/policy/core/steps";

type Capacity = Signature["capacity"];

const WHO = {
  manager: phrase("manager"),
  finance: phrase("finance"),
  admin: phrase("admin"),
  approver: phrase("approver"),
  requester: phrase("requester"),
};
const WITHDRAWERS = ["requester", "finance"] as const;
const CAPACITIES: Capacity[] = ["manager", "finance", "admin", "approver"];

/** Every order in which one or more of these could have signed. */
function signingOrders(capacities: Capacity[]): Capacity[][] {
  return capacities.flatMap((first) => [
    [first],
    ...signingOrders(capacities.filter((other) => other !== first)).map((rest) => [first, ...rest]),
  ]);
}

function listOutcomes(): [Verdict, Phrase][] {
  return [
    [autoApproved("Small amount"), phrase("Auto-approved (Small amount)")],
    [autoApproved("Pre-approved"), phrase("Auto-approved (Pre-approved)")],
    ...WITHDRAWERS.map((who): [Verdict, Phrase] => [
      withdrawnBy(who),
      phrase("Withdrawn by {who}", { who: WHO[who] }),
    ]),
    ...CAPACITIES.map((capacity): [Verdict, Phrase] => [
      rejectedBy({ capacity }),
      phrase("Rejected by {who}", { who: WHO[capacity] }),
    ]),
    ...signingOrders(CAPACITIES).map((order): [Verdict, Phrase] => [
      approvedBy(order.map((capacity) => ({ capacity }))),
      phrase("Approved by {who}", { who: allOf(order.map((capacity) => WHO[capacity])) }),
    ]),
  ];
}

let words: Map<string, Phrase> | undefined;

/** An outcome is a fixed value in the API, since programs compare it. This looks it up among all that exist. */
export function describeOutcome(outcome: string): string {
  words ??= new Map(listOutcomes().map(([verdict, inWords]) => [verdict.outcome, inWords]));
  return say(words.get(outcome) ?? outcome);
}

import type { Signature } from "@/lib/policy/core/steps";
import type { State } from "./state";

type Verdict = NonNullable<State["verdict"]>;

const all = new Intl.ListFormat("en");

export function withdrawnBy(who: "requester" | "finance"): Verdict {
  return { status: "withdrawn", outcome: `Withdrawn by ${who}`, automatic: false };
}

export function autoApproved(because: "Small amount" | "Pre-approved"): Verdict {
  return { status: "approved", outcome: `Auto-approved (${because})`, automatic: true };
}

export function approvedBy(signatures: Pick<Signature, "capacity">[]): Verdict {
  const capacities = new Set(signatures.map(({ capacity }) => capacity));
  return { status: "approved", outcome: `Approved by ${all.format(capacities)}`, automatic: false };
}

export function rejectedBy({ capacity }: Pick<Signature, "capacity">): Verdict {
  return { status: "rejected", outcome: `Rejected by ${capacity}`, automatic: false };
}

import type { Signature } from "@/lib/policy/core/steps";
import type { State } from "./state";

export type Verdict = NonNullable<State["verdict"]>;

// Made on first use, since browsers load this file too, and it takes a phone a tenth of a second.
let english: Intl.ListFormat | undefined;

export function withdrawnBy(who: "requester" | "finance"): Verdict {
  return { status: "withdrawn", outcome: `Withdrawn by ${who}`, automatic: false };
}

export function autoApproved(because: "Small amount" | "Pre-approved"): Verdict {
  return { status: "approved", outcome: `Auto-approved (${because})`, automatic: true };
}

export function approvedBy(signatures: Pick<Signature, "capacity">[]): Verdict {
  const capacities = new Set(signatures.map(({ capacity }) => capacity));
  english ??= new Intl.ListFormat("en");
  return { status: "approved", outcome: `Approved by ${english.format(capacities)}`, automatic: false };
}

export function rejectedBy({ capacity }: Pick<Signature, "capacity">): Verdict {
  return { status: "rejected", outcome: `Rejected by ${capacity}`, automatic: false };
}

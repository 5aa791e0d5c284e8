export const FINDING_LABELS = {
  duplicate: "Duplicate",
  split_purchase: "Split purchase",
  refiled: "Filed again",
  own_rate: "Own exchange rate",
  over_budget: "Over budget",
  receipt_mismatch: "Differs from receipt",
  over_category_cap: "Over category cap",
  old_expense: "Old expense",
  no_receipt: "No receipt",
} as const;

export type FindingKind = keyof typeof FINDING_LABELS;

export const FINDING_KINDS = Object.keys(FINDING_LABELS) as FindingKind[];
export const ALWAYS_REVIEWED: FindingKind[] = ["refiled", "own_rate", "over_budget"];
export const REVIEWED_BY_DEFAULT: FindingKind[] = ["duplicate", "split_purchase"];

export function forcesReview(policy: { reviewFindings: FindingKind[] }, kind: FindingKind): boolean {
  return ALWAYS_REVIEWED.includes(kind) || policy.reviewFindings.includes(kind);
}

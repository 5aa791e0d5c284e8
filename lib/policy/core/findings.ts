import { phrase } from "@/lib/language";

export const FINDING_LABELS = {
  duplicate: phrase("Duplicate"),
  company_card: phrase("Company card charge"),
  card_mismatch: phrase("Differs from card"),
  personal_refund: phrase("Refund marked personal"),
  future_date: phrase("Future date"),
  split_purchase: phrase("Split purchase"),
  refiled: phrase("Filed again"),
  own_rate: phrase("Own exchange rate"),
  over_budget: phrase("Over budget"),
  assistant: phrase("Filed by an assistant"),
  receipt_mismatch: phrase("Differs from receipt"),
  over_category_cap: phrase("Over category cap"),
  unusual_amount: phrase("Unusual amount"),
  old_expense: phrase("Old expense"),
  no_receipt: phrase("No receipt"),
} as const;

export type FindingKind = keyof typeof FINDING_LABELS;

export const FINDING_KINDS = Object.keys(FINDING_LABELS) as FindingKind[];
export const ALWAYS_REVIEWED: FindingKind[] = [
  "company_card",
  "card_mismatch",
  "personal_refund",
  "future_date",
  "refiled",
  "own_rate",
  "over_budget",
];
export const REVIEWED_BY_DEFAULT: FindingKind[] = ["duplicate", "split_purchase"];

interface ReviewChoices {
  reviewFindings: FindingKind[];
  trustAssistants?: boolean;
}

/** The findings that go to a person because this policy chose so. */
export function chosenForReview({ reviewFindings, trustAssistants }: ReviewChoices): FindingKind[] {
  return trustAssistants ? reviewFindings : [...new Set([...reviewFindings, "assistant" as const])];
}

/** The reverse of `chosenForReview`. */
export function toReviewChoices(kinds: FindingKind[]): ReviewChoices {
  return {
    reviewFindings: kinds.filter((kind) => kind !== "assistant"),
    trustAssistants: !kinds.includes("assistant") || undefined,
  };
}

export function forcesReview(policy: ReviewChoices, kind: FindingKind): boolean {
  return ALWAYS_REVIEWED.includes(kind) || chosenForReview(policy).includes(kind);
}

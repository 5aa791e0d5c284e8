import { allOf, type Phrase, phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";

const WHO: Record<string, Phrase> = {
  manager: phrase("manager"),
  finance: phrase("finance"),
  admin: phrase("admin"),
  approver: phrase("approver"),
  requester: phrase("requester"),
};

/** Outcomes are fixed English in the API, since programs compare them. `lib/workflow/verdicts.ts` has them all. */
export function describeOutcome(outcome: string): string {
  const [verb, ...words] = outcome.split(/,? /);
  const who = allOf(words.flatMap((word) => WHO[word] ?? []));
  if (verb === "Approved") return t("Approved by {who}", { who });
  if (verb === "Rejected") return t("Rejected by {who}", { who });
  if (verb === "Withdrawn") return t("Withdrawn by {who}", { who });
  if (outcome === "Auto-approved (Pre-approved)") return t("Auto-approved (Pre-approved)");
  return outcome === "Auto-approved (Small amount)" ? t("Auto-approved (Small amount)") : outcome;
}

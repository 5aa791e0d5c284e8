import { t } from "@/lib/language";
import { describeCondition, inTurn, type Wording } from "./describe-policy";
import type { Rule } from "./policy";

/** An approver who is reading the explanation. */
export const READER = Symbol("reader");

/** A rule as it bears on one request, for its requester: why it applies, and who approves in turn. */
export function explainRule(
  { conditions }: Rule,
  approvers: (string | typeof READER)[],
  wording: Wording,
): string {
  const who = inTurn(approvers.map((approver) => (approver === READER ? t("you") : approver)));
  if (conditions.length === 0) return t("Every request goes to {who}.", { who });
  const facts = conditions
    .map((condition) =>
      condition.kind === "amount_over"
        ? t("over {amount}", { amount: wording.amount(condition.amount) })
        : describeCondition(condition, wording),
    )
    .join(` ${t("and")} `);
  const why = facts.charAt(0).toUpperCase() + facts.slice(1);
  if (approvers.length === 1 && approvers[0] === READER)
    return t("{why}, so it needs your approval.", { why });
  return approvers.length === 1
    ? t("{why}, so {who} approves it.", { why, who })
    : t("{why}, so it goes to {who}.", { why, who });
}

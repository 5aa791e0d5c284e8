import { t } from "@/lib/language";
import { toMoney, totalOf } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { allow } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { freshRouting } from "@/lib/policy/core/forecast";
import { planSteps } from "@/lib/policy/core/plan-steps";
import { policyOf } from "@/lib/policy/policy-of";
import { gatherFacts } from "../facts/gather-facts";
import { proposeLines } from "../facts/propose-lines";
import { presentFindings } from "../findings/present-findings";
import { missingRatesOf } from "../graph/await-rate";
import { lacksRate } from "../graph/state";
import { previewSchema } from "../model/input-schema";
import { coveredOf } from "../store/pre-approvals";
import { readRequest, visible } from "../store/read-requests";
import { presentRoute } from "./present-route";
import type { Preview } from "./view-schema";

/** Who would be asked, by the same facts and the same routing as a submission. Nothing is locked or saved. */
export async function previewRoute(caller: Caller, input: unknown): Promise<Preview> {
  const draft = parseInput(previewSchema, input);
  const before = draft.requestId ? visible(caller, await readRequest(draft.requestId)) : null;
  allow(!before || before.requesterId === caller.id, t("Only the requester can resubmit a request."));
  const directory = await loadDirectory();
  const policyVersion = before?.policyVersion ?? directory.policies.length;
  const origin = { kind: before?.kind ?? draft.kind, requesterId: caller.id, before };
  const given = draft.lines.map((line, index) => ({
    ...line,
    merchant: line.merchant ?? t("Expense {number}", { number: index + 1 }),
  }));
  const noLock = async (): Promise<void> => undefined;
  const proposal = {
    ...origin,
    title: "",
    assistant: assistantOf(caller),
    preApprovalId: before ? before.preApprovalId : (draft.preApprovalId ?? null),
    policyVersion,
    lines: await proposeLines(directory, origin, given, noLock),
  };
  const { facts, lines } = await gatherFacts(directory, proposal, noLock);

  const missingRates = missingRatesOf(lines);
  const policy = policyOf(directory, policyVersion);
  const route = presentRoute(directory, {
    policy,
    steps: missingRates.length > 0 ? [] : planSteps(policy, facts, { forceReview: before !== null }),
    forcedBy: before && "resubmission",
    readerId: caller.id,
    from: freshRouting(directory, policy, caller.id, today(directory.timeZone)),
  });
  return {
    ...route,
    total: toMoney(totalOf(lines), directory.currency),
    covered: toMoney(coveredOf(lines), directory.currency),
    findings: presentFindings(policy, facts.findings),
    missingRates,
    values: lines.map((line) => ({
      amount: toMoney(line.amount, currencyOf(line.currency)),
      converted: lacksRate(line) ? null : toMoney(line.converted, directory.currency),
    })),
  };
}

import { type Person, policyOf } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { allow } from "@/lib/company/permissions";
import { presentFindings } from "@/lib/findings/present-findings";
import { t } from "@/lib/language/translate";
import { toMoney, totalOf } from "@/lib/money/amount";
import { today } from "@/lib/platform/clock";
import { parseInput } from "@/lib/platform/input";
import { freshRouting } from "@/lib/policy/core/forecast";
import { planSteps } from "@/lib/policy/core/plan-steps";
import { missingRatesOf } from "@/lib/workflow/nodes/await-rate";
import { gatherFacts } from "./gather-facts";
import { previewSchema } from "./input-schema";
import { coveredOf } from "./pre-approvals";
import { presentRoute } from "./present-route";
import { readLines } from "./read-lines";
import { readRequest, visible } from "./read-requests";
import type { Preview } from "./view-schema";

/** Who would be asked, by the same facts and the same routing as a submission. Nothing is locked or saved. */
export async function previewRoute(caller: Person, input: unknown): Promise<Preview> {
  const draft = parseInput(previewSchema, input);
  const before = draft.requestId ? visible(caller, await readRequest(draft.requestId)) : null;
  allow(!before || before.requesterId === caller.id, t("Only the requester can resubmit a request."));
  const directory = await loadDirectory();
  const policyVersion = before?.policyVersion ?? directory.policies.length;
  const proposal = {
    title: "",
    kind: before?.kind ?? draft.kind,
    requesterId: caller.id,
    preApprovalId: before ? before.preApprovalId : (draft.preApprovalId ?? null),
    policyVersion,
    lines: readLines(
      directory,
      draft.lines.map((line, index) => ({
        ...line,
        merchant: line.merchant ?? t("Line {number}", { number: index + 1 }),
      })),
      before?.lines,
    ),
    before,
  };
  const { facts, lines } = await gatherFacts(directory, proposal, () => undefined);

  const missingRates = missingRatesOf(lines);
  const policy = policyOf(directory, policyVersion);
  const route = presentRoute(directory, {
    policy,
    steps: missingRates.length > 0 ? [] : planSteps(policy, facts, { forceReview: before !== null }),
    forcedBy: before && "resubmission",
    from: freshRouting(directory, policy, caller.id, today(directory.timeZone)),
  });
  return {
    ...route,
    total: toMoney(totalOf(lines), directory.currency),
    covered: toMoney(coveredOf(lines), directory.currency),
    findings: presentFindings(policy, facts.findings),
    missingRates,
  };
}

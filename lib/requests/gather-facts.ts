import { budgetLocks, readStandings } from "@/lib/budgets/budget-use";
import { chargeName, chargesFor } from "@/lib/budgets/charges";
import { type Directory, personOf, policyOf } from "@/lib/company/directory";
import { totalOf } from "@/lib/money/amount";
import { daysBetween, daysFromNow, now, today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { invalidField } from "@/lib/platform/problem";
import { asksAbout, type Facts } from "@/lib/policy/core/facts";
import { AUTO_APPROVAL_WINDOW_DAYS } from "@/lib/policy/core/policy";
import type { Line, RequestState } from "@/lib/workflow/state";
import { chargesOf } from "./apply-run";
import { coveredOf, drawnFrom, preApprovalLock, shareOut } from "./pre-approvals";
import { readRequest } from "./read-requests";
import type { RequestRecord } from "./record";

const OLD_EXPENSE_DAYS = 90;

export interface Proposal
  extends Pick<RequestRecord, "title" | "requesterId" | "preApprovalId" | "policyVersion"> {
  lines: Omit<Line, "covered">[];
  /** The request as stored, unless it is new. */
  before: RequestRecord | null;
}

type Lock = (names: string[]) => Promise<void>;

/** What the pre-approval covers of each line, and whether a person ever agreed to it. */
async function readCover(
  directory: Directory,
  proposal: Proposal,
): Promise<{ shares: number[]; reviewed: boolean }> {
  const { preApprovalId, requesterId, before } = proposal;
  if (!preApprovalId) return { shares: [], reviewed: false };
  const source = await readRequest(preApprovalId);
  if (source?.kind !== "pre_approval" || source.status !== "approved" || source.requesterId !== requesterId) {
    if (before) return { shares: [], reviewed: false };
    throw invalidField("preApprovalId", "A claim can only draw on an approved pre-approval of your own.");
  }
  const [drawn = 0] = await drawnFrom([source.id], before?.id);
  const reviewed = !source.automatic;
  // A covered line meets no rule or budget, so one that nobody looked at covers only what the policy saw.
  const isCoverable = ({ categoryId, date }: Proposal["lines"][number]): boolean =>
    reviewed ||
    (source.lines.some((line) => line.categoryId === categoryId) &&
      ageOf(directory, proposal, date) <= OLD_EXPENSE_DAYS);
  const coverable = proposal.lines.map((line) => ({ amount: isCoverable(line) ? line.amount : 0 }));
  return { shares: shareOut(source.total - drawn, coverable), reviewed };
}

async function autoApprovedLately({ requesterId, before }: Proposal): Promise<number> {
  const [row] = await sql<{ total: number | null }>(
    `SELECT sum((facts->>'amount')::bigint)::bigint AS total FROM request
     WHERE "requesterId" = $1 AND automatic AND "submittedAt" > $2 AND id IS DISTINCT FROM $3::uuid`,
    [requesterId, daysFromNow(-AUTO_APPROVAL_WINDOW_DAYS), before?.id],
  );
  return row?.total ?? 0;
}

/** How many days before the first submission a date was. */
function ageOf(directory: Directory, { before }: Proposal, date: string): number {
  return daysBetween(date, today(directory.timeZone, before ? new Date(before.submittedAt) : now()));
}

function oldExpenses(directory: Directory, proposal: Proposal): Facts["findings"] {
  const age = Math.max(...proposal.lines.map(({ date }) => ageOf(directory, proposal, date)));
  return age > OLD_EXPENSE_DAYS
    ? [{ kind: "old_expense", evidence: `Dated ${age} days before it was submitted` }]
    : [];
}

/**
 * Reads what the graph needs to know, since its nodes read nothing themselves. Whatever a request uses
 * up is locked first, so that two sent at once cannot both take the last of it.
 */
export async function gatherFacts(
  directory: Directory,
  proposal: Proposal,
  lock: Lock = lockNames,
): Promise<RequestState> {
  const { requesterId, preApprovalId, before } = proposal;
  const capped = asksAbout(policyOf(directory, proposal.policyVersion).rules, "auto_approved_over");
  await lock([
    ...(capped ? [`requester ${requesterId}`] : []),
    ...(preApprovalId ? [preApprovalLock(preApprovalId)] : []),
  ]);

  const { shares, reviewed } = await readCover(directory, proposal);
  const lines = proposal.lines.map((line, index) => ({ ...line, covered: shares[index] ?? 0 }));
  const total = totalOf(lines);
  const excess = total - coveredOf(lines);

  const departmentId = before ? before.facts.departmentId : personOf(directory, requesterId).departmentId;
  const charges = chargesFor(directory.budgets, departmentId, lines);
  const booked = chargesOf(directory, before);
  await lock(budgetLocks([...charges, ...booked]));
  const overBudget = (await readStandings(charges, booked)).filter(({ amount, left }) => amount > left);

  return {
    title: proposal.title,
    currency: directory.currency.code,
    lines,
    facts: {
      requesterId,
      departmentId,
      // Nobody looked at an automatic pre-approval, so it must not double what can pass unseen.
      amount: excess > 0 && !reviewed ? total : excess,
      categoryIds: [
        ...new Set(lines.flatMap((line) => (line.amount > line.covered && line.categoryId) || [])),
      ],
      findings: [
        ...overBudget.map((charge) => ({
          kind: "over_budget" as const,
          evidence: chargeName(directory, charge),
        })),
        ...oldExpenses(directory, proposal),
      ],
      autoApproved: capped ? await autoApprovedLately(proposal) : 0,
    },
  };
}

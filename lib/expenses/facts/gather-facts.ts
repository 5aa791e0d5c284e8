import { t } from "@/lib/language";
import { type Directory, type Lists, personOf } from "@/lib/org/company/directory";
import { fieldText } from "@/lib/org/company/field-values";
import { now, today } from "@/lib/platform/clock";
import { lockNames } from "@/lib/platform/database/locks";
import { extended } from "@/lib/platform/extended";
import { invalidField } from "@/lib/platform/problem";
import { startPacing } from "@/lib/platform/services/pace";
import { asksAbout, type Facts, type Finding, fieldFact } from "@/lib/policy/core/facts";
import { policyOf } from "@/lib/policy/policy-of";
import { chargesFor, chargesOf, spendsOf } from "../budgets/charges";
import { budgetLocks, readStandings } from "../budgets/use-store";
import { findAssistant } from "../findings/find-assistant";
import { findCardConflicts } from "../findings/find-card-conflicts";
import { findInLines, findPersonalRefunds, isOld } from "../findings/find-in-lines";
import { findMismatches } from "../findings/find-mismatches";
import { findRepeats, repeatLocks } from "../findings/find-repeats";
import { findRepeatsWithin } from "../findings/find-repeats-within";
import { overBudget } from "../findings/over-budget";
import { nearbyLines } from "../findings/store";
import type { Line, RequestState } from "../graph/state";
import { businessOf, spendingOf } from "../graph/state";
import { findUnusualAmounts } from "../habits/habits";
import { asCharged } from "../model/as-charged";
import { cardLinesLock } from "../model/card-line";
import { MOST_LINES_OF_A_SHORT_REQUEST } from "../model/limits";
import type { ProposedLine, RequestRecord } from "../model/record";
import {
  cardLineIdsOf,
  holdersOfCardLines,
  readCardLinesFor,
  requireClaimable,
} from "../store/claim-card-lines";
import { coveredOf, drawnByLine, drawOn, preApprovalLock, type UncoveredLine } from "../store/pre-approvals";
import { readOwnReceipts } from "../store/read-receipts";
import { autoApprovedLately, readRequest } from "../store/read-requests";
import { convertLines } from "./convert-lines";

export interface Proposal
  extends Pick<RequestRecord, "kind" | "title" | "requesterId" | "preApprovalId" | "policyVersion"> {
  lines: ProposedLine[];
  /** The request as stored, unless it is new. */
  before: RequestRecord | null;
  /** The name of the assistant that is filing it for the requester. */
  assistant?: string;
}

type Lock = typeof lockNames;

/** The lines with what their pre-approval covers of each, and whether a person ever agreed to it. */
async function cover(
  { preApprovalId, requesterId, before }: Proposal,
  lines: UncoveredLine[],
  submittedOn: string,
): Promise<{ lines: Line[]; reviewed: boolean }> {
  const source = await readRequest(preApprovalId);
  if (source?.kind !== "pre_approval" || source.status !== "approved" || source.requesterId !== requesterId) {
    if (before || !preApprovalId)
      return { lines: lines.map((line) => extended(line, { covered: 0, draws: null })), reviewed: false };
    throw invalidField("preApprovalId", t("A claim can only use an approved pre-approval of your own."));
  }

  const reviewed = !source.automatic;
  // A covered line meets no rule, so one that nobody looked at covers only what the policy saw.
  const isCoverable = ({ categoryId, date }: ProposedLine): boolean =>
    reviewed || (source.lines.some((line) => line.categoryId === categoryId) && !isOld(date, submittedOn));
  return { lines: drawOn(source, await drawnByLine(source, before?.id), lines, isCoverable), reviewed };
}

function fieldFactsOf(lines: Line[]): string[] | undefined {
  const values = lines.flatMap(({ fields }) => Object.entries(fields ?? {}));
  return values.length > 0
    ? [...new Set(values.map(([id, value]) => fieldFact(id, fieldText(value) ?? "")))]
    : undefined;
}

async function findOverBudget(
  directory: Lists,
  { before }: Proposal,
  { departmentId }: Facts,
  lines: Line[],
  lock: Lock,
): Promise<Finding[]> {
  const charges = chargesFor(
    directory.budgets,
    spendsOf(
      departmentId,
      lines.filter(({ converted }) => converted >= 0),
    ),
  );
  const booked = chargesOf(directory, before);
  await lock(budgetLocks([...charges, ...booked]));
  return overBudget(directory, await readStandings(charges, booked));
}

/**
 * Reads what the graph needs to know, since its nodes read nothing themselves. Whatever a request uses
 * up or could repeat is locked first, so that of two sent at once the second sees the first.
 */
export async function gatherFacts(
  directory: Directory,
  proposal: Proposal,
  lock: Lock = lockNames,
): Promise<RequestState> {
  const { requesterId, preApprovalId, before } = proposal;
  const policy = policyOf(directory, proposal.policyVersion);
  const capped = asksAbout(policy.rules, "auto_approved_over");
  const pace = proposal.lines.length > MOST_LINES_OF_A_SHORT_REQUEST ? startPacing() : undefined;
  const receipts = await readOwnReceipts(requesterId, proposal.lines);
  const cardOwners = [requesterId, ...(await holdersOfCardLines(proposal.lines))];
  // Sent in one round trip, and run in this order.
  const [, , cardLines, nearby] = await Promise.all([
    // Requests that only look at the person's card transactions need not wait for each other.
    lock(cardOwners.map(cardLinesLock), cardLineIdsOf(proposal.lines).length > 0 ? "exclusive" : "shared"),
    lock([
      ...(capped ? [`requester ${requesterId}`] : []),
      ...(preApprovalId ? [preApprovalLock(preApprovalId)] : []),
      ...repeatLocks(proposal, receipts),
    ]),
    readCardLinesFor(requesterId, proposal.lines),
    nearbyLines(proposal),
  ]);

  await pace?.();
  const submittedOn = today(directory.timeZone, before ? new Date(before.submittedAt) : now());
  requireClaimable(directory, proposal, cardLines);
  const charged = asCharged(directory.currency, proposal.lines, [...cardLines.claimed.values()]);
  const { lines: covered, reviewed } = await cover(
    proposal,
    await convertLines(directory, charged),
    submittedOn,
  );
  const lines = covered.map((line) => {
    const holderId = cardLines.claimed.get(line.cardLineId ?? "")?.personId;
    return holderId && holderId !== requesterId ? { ...line, cardHolderId: holderId } : line;
  });
  // What is wholly personal asks nothing of the company, so it repeats nothing and needs no receipt.
  const business = lines.filter((line) => businessOf(line) !== 0 || !line.personal);
  const excess = spendingOf(lines) - coveredOf(lines);
  const facts: Facts = {
    requesterId,
    departmentId: before ? before.facts.departmentId : personOf(directory, requesterId).departmentId,
    // Nobody looked at an automatic pre-approval, so it must not double what can pass unseen.
    amount: excess > 0 && !reviewed ? spendingOf(lines) : excess,
    categoryIds: [
      ...new Set(lines.flatMap((line) => (line.converted > line.covered && line.categoryId) || [])),
    ],
    fieldValues: fieldFactsOf(lines.filter((line) => line.converted > line.covered)),
    findings: [],
    autoApproved: capped ? await autoApprovedLately(requesterId, before?.id) : 0,
  };
  facts.findings.push(
    ...(await findOverBudget(directory, proposal, facts, lines, lock)),
    ...findInLines(directory, { ...proposal, lines: business }, submittedOn),
    ...findPersonalRefunds(lines),
    ...findAssistant(proposal.assistant, before),
    ...findMismatches(policy, lines, receipts),
    ...findCardConflicts(proposal.lines, cardLines),
  );
  await pace?.();
  facts.findings.push(...findRepeatsWithin(lines, receipts, cardLines));
  await pace?.();
  facts.findings.push(
    ...(await findRepeats({
      ...proposal,
      lines: business,
      receipts: receipts.filter(({ id }) => business.some((line) => line.receiptIds.includes(id))),
      cardLines,
      nearby,
      policy,
      facts,
    })),
  );
  if (proposal.kind === "claim")
    facts.findings.push(...(await findUnusualAmounts(directory, { lines, facts, policy, id: before?.id })));
  await pace?.();
  return { title: proposal.title, currency: directory.currency.code, lines, facts };
}

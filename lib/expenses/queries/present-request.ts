import { holdersOf } from "@/lib/hitl/pause";
import { say } from "@/lib/language";
import { toDecimal, toMoney, totalOf } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import type { Scope } from "@/lib/org/company/command";
import { type CompanySettings, type Lists, nameIn, personOf, type Staff } from "@/lib/org/company/directory";
import { fieldsByName } from "@/lib/org/company/field-values";
import { policyOf } from "@/lib/policy/policy-of";
import { allowedActions } from "../approvals/approvals";
import { findMissingReceipts } from "../findings/find-in-lines";
import { currentFindings, currentOverruns } from "../findings/findings-for";
import { presentFindings } from "../findings/present-findings";
import { missingRatesOf } from "../graph/await-rate";
import type { StuckCause } from "../graph/define-pause";
import { PAUSE_KINDS } from "../graph/pauses";
import type { Line } from "../graph/state";
import { distanceByTier } from "../model/price-allowance";
import { type RequestRecord, receiptsOf, repaidLines } from "../model/record";
import { readReceipts, type StoredReceipt } from "../store/read-receipts";
import type { LineView, RequestView } from "./view-schema";

/** The API calls people by address. This turns ids into addresses, and collects their names on the way. */
export function addressBook(
  directory: Staff,
): { addressOf(id: string): string } & Pick<RequestView, "names"> {
  const names: Record<string, string> = {};
  const addressOf = (id: string): string => {
    const { email, name } = personOf(directory, id);
    names[email] = name;
    return email;
  };
  return { addressOf, names };
}

export function presentLine(directory: CompanySettings & Lists, line: Line): LineView {
  const { id, date, merchant, paidBy, receiptIds, tax, rate, allowance } = line;
  const currency = currencyOf(line.currency);
  const foreign = rate !== null && currency.code !== directory.currency.code;
  return {
    id,
    ...toMoney(line.amount, currency),
    date,
    merchant,
    category: nameIn(directory.categories, line.categoryId) ?? undefined,
    note: line.note ?? undefined,
    taxCode: nameIn(directory.taxCodes, line.taxCodeId ?? null) ?? undefined,
    paidBy,
    receiptIds,
    cardLineId: line.cardLineId ?? undefined,
    ...(line.personal && { personal: toDecimal(line.personal, currency) }),
    ...(line.fields && { fields: fieldsByName(directory, line.fields) }),
    ...(tax !== null && { tax: toDecimal(tax, currency), net: toDecimal(line.amount - tax, currency) }),
    ...(foreign && { rate, converted: toMoney(line.converted, directory.currency) }),
    ...(allowance && {
      allowance: allowance.name,
      quantity: allowance.quantity,
      unit: allowance.unit,
      unitRate: allowance.rate,
      days: allowance.days,
      tiers: allowance.tiers?.length
        ? distanceByTier(allowance).map(([distance, unitRate]) => ({
            quantity: distance.toFixed(),
            unitRate,
          }))
        : undefined,
    }),
  };
}

const instant = (time: string): string => new Date(time).toISOString();

export function presentRequest({ actor, directory }: Scope, request: RequestRecord): RequestView {
  const { id, number, kind, title, status, outcome, remark, version, preApprovalId, pause } = request;
  const { addressOf, names } = addressBook(directory);
  const { holders, stuckBecause = null } = holdersOf(PAUSE_KINDS, request, directory);
  const waitingOn = status === "changes_requested" ? [request.requesterId] : holders.map(({ by }) => by);
  return {
    id,
    number,
    kind,
    title,
    requester: addressOf(request.requesterId),
    status,
    outcome,
    decider: request.deciderId && addressOf(request.deciderId),
    remark,
    version,
    total: toMoney(request.total, directory.currency),
    reimbursable: toMoney(totalOf(repaidLines(request)), directory.currency),
    paidByHand: request.paidByHand === 0 ? undefined : toMoney(request.paidByHand, directory.currency),
    lines: request.lines.map((line) => presentLine(directory, line)),
    preApprovalId,
    payoutId: request.payoutId,
    findings: presentFindings(
      policyOf(directory, request.policyVersion),
      // A receipt may have been added since the request was routed.
      request.facts.findings.flatMap((finding) =>
        finding.kind === "no_receipt" ? findMissingReceipts(request) : finding,
      ),
    ),
    missingRates: missingRatesOf(request.lines),
    submittedAt: instant(request.submittedAt),
    question: pause && say(pause.question),
    waitingOn: waitingOn.map(addressOf),
    waitingSince: request.waitingSince && instant(request.waitingSince),
    dueAt: request.dueAt && instant(request.dueAt),
    stuckBecause: stuckBecause as StuckCause | null,
    allowed: allowedActions({ actor, directory }, request, holders),
    names,
  };
}

export interface Listed {
  record: RequestRecord;
  view: RequestView;
  receipts: StoredReceipt[];
}

/** For a list. Its findings are those of each request's own page. */
export async function presentRequests(scope: Scope, requests: RequestRecord[]): Promise<Listed[]> {
  const all = await readReceipts(receiptsOf(requests.flatMap(({ lines }) => lines)));
  const receiptsById = new Map(all.map((receipt) => [receipt.id, receipt]));
  const overruns = await currentOverruns(scope.directory, requests);
  return requests.map((record, index) => {
    const receipts = receiptsOf(record.lines).flatMap((id) => receiptsById.get(id) ?? []);
    const findings = currentFindings(scope.directory, record, receipts, overruns[index]);
    const view = presentRequest(scope, { ...record, facts: { ...record.facts, findings } });
    return { record, view, receipts };
  });
}

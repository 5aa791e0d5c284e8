import type { Scope } from "@/lib/company/command";
import { type Directory, nameIn, personOf } from "@/lib/company/directory";
import { toDecimal, toMoney } from "@/lib/money/amount";
import type { Line } from "@/lib/workflow/state";
import { allowedActions } from "./permissions";
import type { RequestRecord } from "./record";
import { whereabouts } from "./routing";
import type { LineView, RequestView } from "./view-schema";

/** The API calls people by address. This turns ids into addresses, and collects their names on the way. */
export function addressBook(directory: Directory): {
  addressOf(id: string): string;
  names: Record<string, string>;
} {
  const names: Record<string, string> = {};
  const addressOf = (id: string): string => {
    const { email, name } = personOf(directory, id);
    names[email] = name;
    return email;
  };
  return { addressOf, names };
}

export function presentLine(directory: Directory, line: Line): LineView {
  const { id, currency, date, merchant, paidBy } = line;
  const category = nameIn(directory.categories, line.categoryId) ?? undefined;
  const amount = toDecimal(line.amount, directory.currency);
  return { id, amount, currency, date, merchant, category, note: line.note ?? undefined, paidBy };
}

const instant = (time: string): string => new Date(time).toISOString();

export function presentRequest({ actor, directory }: Scope, request: RequestRecord): RequestView {
  const { id, number, kind, title, status, outcome, remark, version, preApprovalId, pause } = request;
  const { addressOf, names } = addressBook(directory);
  const { holders, stuckBecause } = whereabouts(directory, request);
  const waitingOn = pause?.type === "revision" ? [request.requesterId] : holders.map(({ by }) => by);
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
    lines: request.lines.map((line) => presentLine(directory, line)),
    preApprovalId,
    findings: request.facts.findings,
    submittedAt: instant(request.submittedAt),
    question: pause?.question ?? null,
    waitingOn: waitingOn.map(addressOf),
    waitingSince: request.waitingSince && instant(request.waitingSince),
    dueAt: request.dueAt && instant(request.dueAt),
    stuckBecause,
    allowed: allowedActions(actor, request, holders),
    names,
  };
}

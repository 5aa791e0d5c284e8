import type { Scope } from "@/lib/org/company/command";
import type { Directory, Lists } from "@/lib/org/company/directory";
import type { Finding } from "@/lib/policy/core/facts";
import { policyOf } from "@/lib/policy/policy-of";
import { chargesOf } from "../budgets/charges";
import { readStandings } from "../budgets/use-store";
import { canSee } from "../model/permissions";
import type { RequestRecord } from "../model/record";
import { isWaiting } from "../model/record";
import type { StoredReceipt } from "../store/read-receipts";
import { readRequests } from "../store/read-requests";
import { findMissingReceipts } from "./find-in-lines";
import { findMismatches } from "./find-mismatches";
import { overBudget } from "./over-budget";
import { type FindingView, presentFindings } from "./present-findings";

/** For each request in turn. A waiting one is over a budget for just as long as that budget has no room for it. */
export async function currentOverruns(directory: Lists, requests: RequestRecord[]): Promise<Finding[][]> {
  const charges = requests.map((request) => (isWaiting(request) ? chargesOf(directory, request) : []));
  const standings = await readStandings(charges.flat());
  return requests.map((request, index) => {
    if (!isWaiting(request)) return request.facts.findings.filter(({ kind }) => kind === "over_budget");
    // What is booked against a budget includes the request itself.
    const own = standings.splice(0, charges[index]?.length ?? 0);
    return overBudget(
      directory,
      own.map((standing) => ({ ...standing, left: standing.left + standing.amount })),
    );
  });
}

/** The findings that a request was routed on, brought up to date with its receipts and its budgets. */
export function currentFindings(
  directory: Directory,
  request: RequestRecord,
  receipts: StoredReceipt[],
  overruns: Finding[] = [],
): Finding[] {
  const mismatches = findMismatches(policyOf(directory, request.policyVersion), request.lines, receipts);
  const redone = ["no_receipt", "over_budget", ...(mismatches.length > 0 ? ["receipt_mismatch"] : [])];
  return [
    ...request.facts.findings.filter(({ kind }) => !redone.includes(kind)),
    ...overruns,
    ...mismatches,
    ...findMissingReceipts(request),
  ];
}

/** A request's findings for one reader, with links to the other requests that they may see. */
export async function findingsFor(
  { actor, directory }: Scope,
  request: RequestRecord,
  receipts: StoredReceipt[],
): Promise<FindingView[]> {
  const policy = policyOf(directory, request.policyVersion);
  const [overruns] = await currentOverruns(directory, [request]);
  const findings = currentFindings(directory, request, receipts, overruns);
  const ids = findings.flatMap(({ requestIds }) => requestIds ?? []);
  const others =
    ids.length > 0 ? (await readRequests([...new Set(ids)])).filter((other) => canSee(actor, other)) : [];
  return presentFindings(policy, findings, ({ requestIds }) =>
    others
      .filter(({ id }) => requestIds?.includes(id))
      .map(({ id, number, title }) => ({ id, number, title })),
  );
}

import { say } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import type { CompanySettings, Directory, Lists, Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { canOversee } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { policyOf } from "@/lib/policy/policy-of";
import { chargeName, chargesOf } from "../budgets/charges";
import type { BudgetImpact } from "../budgets/schema";
import { readStandings } from "../budgets/use-store";
import { findingsFor } from "../findings/findings-for";
import { routingOf } from "../graph/review";
import { habitsFor } from "../habits/habits";
import { canSee, wasAsked } from "../model/permissions";
import { type RequestRecord, receiptsOf } from "../model/record";
import { coveredOf, drawnFrom } from "../store/pre-approvals";
import { presentReceipt, readReceipts } from "../store/read-receipts";
import { readRequest, readRequests, visible } from "../store/read-requests";
import { highlightsOf } from "./list-events";
import { presentRequest } from "./present-request";
import { presentRoute } from "./present-route";
import type { RequestDetail, Route } from "./view-schema";

function routeOf(directory: Directory, request: RequestRecord, reader: Person): Route {
  if (request.pause?.type !== "review") return { reasons: [], steps: [] };
  const from = routingOf(directory, request, request.pause);
  const { step, upcoming, forcedBy } = request.pause;
  const policy = policyOf(directory, request.policyVersion);
  return presentRoute(directory, { policy, steps: [step, ...upcoming], forcedBy, from, readerId: reader.id });
}

async function budgetImpacts(
  directory: CompanySettings & Lists,
  request: RequestRecord,
): Promise<BudgetImpact[]> {
  const charges = chargesOf(directory, request);
  const taken = charges.filter(({ amount }) => amount > 0);
  return (await readStandings(taken, charges)).map((standing) => ({
    name: say(chargeName(directory, standing)),
    amount: toMoney(standing.budget.amount, directory.currency),
    left: toMoney(standing.left, directory.currency),
    leftAfter: toMoney(standing.left - standing.amount, directory.currency),
  }));
}

async function claimsAgainst(
  caller: Person,
  { currency }: CompanySettings,
  { id, kind }: RequestRecord,
): Promise<RequestDetail["claims"]> {
  const found =
    kind === "pre_approval"
      ? await db().request.findMany({
          where: { preApprovalId: id },
          select: { id: true },
          orderBy: { number: "asc" },
        })
      : [];
  const claims = found.length > 0 ? await readRequests(found.map((claim) => claim.id)) : [];
  return claims
    .filter((claim) => canSee(caller, claim))
    .map(({ id, number, title, status, lines }) => ({
      id,
      number,
      title,
      status,
      covered: toMoney(coveredOf(lines), currency),
    }));
}

export async function getRequest(caller: Person, requestId: string): Promise<RequestDetail> {
  const request = visible(caller, await readRequest(requestId));
  const directory = await loadDirectory();
  const isReviewing = request.status === "pending" && (canOversee(caller) || wasAsked(caller, request));
  const receipts = await readReceipts(receiptsOf(request.lines));
  const drawable = request.kind === "pre_approval" && request.status === "approved";
  const [drawn = 0] = drawable ? await drawnFrom([request.id]) : [];
  return {
    ...presentRequest({ actor: caller, directory }, request),
    policyVersion: request.policyVersion,
    findings: await findingsFor({ actor: caller, directory }, request, receipts),
    receipts: receipts.map(presentReceipt),
    route: routeOf(directory, request, caller),
    claims: await claimsAgainst(caller, directory, request),
    budgets: isReviewing ? await budgetImpacts(directory, request) : [],
    habits: isReviewing && request.kind === "claim" ? await habitsFor(directory, request) : null,
    highlights: await highlightsOf(directory, request),
    covered: request.preApprovalId ? toMoney(coveredOf(request.lines), directory.currency) : null,
    remaining: drawable ? toMoney(request.total - drawn, directory.currency) : null,
  };
}

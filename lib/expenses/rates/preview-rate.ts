import { stateAt } from "@/lib/hitl/run-graph";
import { type Money, toMoney, totalOf } from "@/lib/money/amount";
import type { CompanySettings, Directory, Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { planSteps } from "@/lib/policy/core/plan-steps";
import { policyOf } from "@/lib/policy/policy-of";
import { convertLines } from "../facts/convert-lines";
import { gatherFacts } from "../facts/gather-facts";
import { type Line, lacksRate, type State } from "../graph/state";
import { chooseRate, type StoredRate } from "../model/choose-rate";
import type { RequestRecord } from "../model/record";
import { nearestRate, requireRate, timesApart } from "../store/find-rate";
import { readRequests } from "../store/read-requests";
import { changePreviewSchema, type RateEffect, rateSchema } from "./schema";
import { placeRate, requireRateSetter } from "./set-rate";
import { type RatedLine, type RatedRequest, requestsAwaitingRates, type WrongRate } from "./store";
import { isConvertedAt, mustKeepItsRate, requestsConvertedAt, wrongRate } from "./wrong-rate";

const FAR_TIMES = 1.2;
const MOST_LISTED = 20;

type Effect = RateEffect["requests"][number];

function totalIfKnown(directory: CompanySettings, lines: Pick<Line, "rate" | "converted">[]): Money | null {
  return lines.some(lacksRate) ? null : toMoney(totalOf(lines), directory.currency);
}

/** Routes a request that waits for a rate as its thread would, with nothing locked or saved. */
async function effectOnWaiting(
  directory: Directory,
  before: RequestRecord,
  proposed: StoredRate,
): Promise<Effect> {
  const priced = before.lines.map((line) =>
    wouldTake(proposed, line) ? { ...line, rate: proposed.rate, rateSetBy: proposed.setById } : line,
  );
  const { lines, facts } = await gatherFacts(
    directory,
    { ...before, lines: priced, before },
    async () => undefined,
  );
  const { forcedBy } = await stateAt<State>(before.id, before.checkpointId);
  const steps = planSteps(policyOf(directory, before.policyVersion), facts, {
    forceReview: forcedBy !== null,
  });
  const after = totalIfKnown(directory, lines);
  return {
    number: before.number,
    title: before.title,
    before: null,
    after,
    outcome: after ? (steps.length > 0 ? "reviewed" : "approved") : "needs_rate",
  };
}

function wouldTake(proposed: StoredRate, line: RatedLine): boolean {
  return (
    lacksRate(line) && line.currency === proposed.currency && chooseRate([proposed], line.date) !== undefined
  );
}

async function effectOfCorrection(
  directory: CompanySettings,
  request: RequestRecord,
  wrong: WrongRate,
  rate: string | null,
): Promise<Effect> {
  const { number, title, status } = request;
  const known = { number, title, before: totalIfKnown(directory, request.lines) };
  if (await mustKeepItsRate(request))
    return {
      ...known,
      after: known.before,
      outcome: request.payoutId && status !== "paid" ? "in_payout" : "unchanged",
    };
  const lines = request.lines.map((line) => (isConvertedAt(wrong, line) ? { ...line, rate } : line));
  const after = totalIfKnown(directory, await convertLines(directory, lines, wrong));
  return {
    ...known,
    after,
    outcome: status === "changes_requested" ? "sent_back" : after ? "reviewed" : "needs_rate",
  };
}

async function summarise(
  rate: string | null,
  last: StoredRate | undefined,
  requests: RatedRequest[],
  effectOn: (request: RequestRecord) => Promise<Effect>,
): Promise<RateEffect> {
  const listed = await readRequests(requests.slice(0, MOST_LISTED).map(({ id }) => id));
  return {
    lastKnown: last ? { rate: last.rate, date: last.date } : null,
    isFar: Boolean(rate && last && timesApart(rate, last.rate) > FAR_TIMES),
    count: requests.length,
    requests: await Promise.all(listed.map(effectOn)),
  };
}

/** What correcting or deleting a rate would do. It changes nothing. */
export async function previewRateChange(caller: Person, id: string, input: unknown): Promise<RateEffect> {
  requireRateSetter(caller);
  const { rate } = parseInput(changePreviewSchema, input);
  const directory = await loadDirectory();
  const wrong = wrongRate(await requireRate(id), rate);
  const requests = (await requestsConvertedAt(wrong)).filter(({ status }) => status !== "rejected");
  return summarise(rate, await nearestRate(wrong, wrong), requests, (request) =>
    effectOfCorrection(directory, request, wrong, rate),
  );
}

/** What setting a rate would do. It changes nothing. */
export async function previewRate(caller: Person, input: unknown): Promise<RateEffect> {
  requireRateSetter(caller);
  const given = parseInput(rateSchema, input);
  const directory = await loadDirectory();
  const proposed = { ...(await placeRate(directory, given)), rate: given.rate, setById: caller.id };
  const waiting = (await requestsAwaitingRates()).filter(({ lines }) =>
    lines.some((line) => wouldTake(proposed, line)),
  );
  return summarise(given.rate, await nearestRate(proposed), waiting, (request) =>
    effectOnWaiting(directory, request, proposed),
  );
}

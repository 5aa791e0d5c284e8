import { allOf, anyOf, say, sortByName, t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { type Person, personOf, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { startPacing } from "@/lib/platform/services/pace";
import { requirePolicyEditor, routingWarnings, vetPolicy } from "@/lib/policy/check-policy";
import { readDraft } from "@/lib/policy/convert-policy";
import { inTurn } from "@/lib/policy/core/describe-policy";
import { Replay } from "@/lib/policy/core/replay";
import { policyOf } from "@/lib/policy/policy-of";
import { type BackTest, type Progress, policyDraftSchema } from "@/lib/policy/schema";
import { PAST_REQUESTS_A_PAGE, type PastRequest, selectPastRequests } from "./store";

const LISTED = 100;

type Routed = ReturnType<Replay["route"]>;
type Difference = "newlyReviewed" | "newlyAutomatic" | "rerouted";

/** Pages by key with no transaction open, so that other people's commands run in between. */
async function* pastRequests(): AsyncGenerator<PastRequest[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: PastRequest[] = await selectPastRequests(after);
    yield page;
    after = page[PAST_REQUESTS_A_PAGE - 1]?.number;
  }
}

function needsAll({ steps, asked }: Routed, index: number): boolean {
  return steps[index]?.mode === "all" && (asked[index]?.length ?? 0) > 1;
}

function differenceBetween(before: Routed, after: Routed): Difference | null {
  const shape = (routed: Routed): string =>
    routed.asked.map((ids, i) => `${needsAll(routed, i)} ${ids}`).join(";");
  if (shape(before) === shape(after)) return null;
  if (before.steps.length === 0) return "newlyReviewed";
  return after.steps.length === 0 ? "newlyAutomatic" : "rerouted";
}

function describe(directory: Staff, routed: Routed): string {
  const steps = routed.asked.map(
    (ids, index) =>
      say((needsAll(routed, index) ? allOf : anyOf)(ids.map((id) => personOf(directory, id).name))) ||
      t("nobody"),
  );
  return steps.length > 0 ? inTurn(steps) : t("Approved automatically");
}

/** Runs a draft and the policy in force over every past request, and reports where they part. */
export async function backTestPolicy(
  caller: Person,
  input: unknown,
  onProgress?: (progress: Progress) => void,
): Promise<BackTest> {
  requirePolicyEditor(caller);
  const directory = await loadDirectory();
  const draft = readDraft(directory, parseInput(policyDraftSchema, input));
  vetPolicy(directory, draft);
  const warnings = await routingWarnings(directory, draft);
  const pace = startPacing();
  const current = new Replay(directory, policyOf(directory));
  const proposed = new Replay(directory, draft);

  const counts = { changed: 0, newlyReviewed: 0, newlyAutomatic: 0, rerouted: 0 };
  const totals = { ...counts };
  let largest: { request: PastRequest; before: Routed; after: Routed }[] = [];
  let tested = 0;
  const total = await db().request.count();
  for await (const page of pastRequests()) {
    for (const request of page) {
      await pace();
      const before = current.route(request.facts, request.submittedAt.getTime());
      const after = proposed.route(request.facts, request.submittedAt.getTime());
      const difference = differenceBetween(before, after);
      if (!difference) continue;
      for (const kind of ["changed", difference] as const) {
        counts[kind]++;
        totals[kind] += request.total;
      }
      largest.push({ request, before, after });
    }
    largest = largest.sort((a, b) => b.request.total - a.request.total).slice(0, LISTED);
    tested += page.length;
    onProgress?.({ done: tested, total: Math.max(total, tested) });
  }

  const tally = (kind: keyof typeof counts): BackTest["changed"] => ({
    count: counts[kind],
    total: toMoney(totals[kind], directory.currency),
  });
  return {
    warnings,
    tested,
    changed: tally("changed"),
    newlyReviewed: tally("newlyReviewed"),
    newlyAutomatic: tally("newlyAutomatic"),
    rerouted: tally("rerouted"),
    requests: largest.map(({ request: { id, number, title, total }, before, after }) => ({
      id,
      number,
      title,
      total: toMoney(total, directory.currency),
      before: describe(directory, before),
      after: describe(directory, after),
    })),
    load: sortByName(
      [...directory.people.values()].filter(({ id }) => current.load.has(id) || proposed.load.has(id)),
    )
      .map(({ id, email, name }) => ({
        email,
        name,
        before: current.load.get(id) ?? 0,
        after: proposed.load.get(id) ?? 0,
      }))

      .sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before)),
  };
}

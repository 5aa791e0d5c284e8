import { rebook } from "@/lib/budgets/budget-use";
import { type Charge, chargesFor, spendsOf } from "@/lib/budgets/charges";
import type { Directory } from "@/lib/company/directory";
import { totalOf } from "@/lib/money/amount";
import { daysFromNow, now } from "@/lib/platform/clock";
import { signersOf } from "@/lib/policy/core/steps";
import { lacksRate } from "@/lib/workflow/state";
import { LIVE_STATUSES, type RequestChange, type RequestEvent, type RequestRecord } from "./record";
import { dealCards, openCardHolders } from "./routing";
import { saveRequests } from "./save-requests";
import type { Run } from "./thread";

type Timers = Pick<RequestRecord, "waitingSince" | "dueAt" | "missedDeadlines">;
type FromThread =
  | "title"
  | "lines"
  | "facts"
  | "total"
  | "status"
  | "outcome"
  | "automatic"
  | "decidedAt"
  | "approverIds"
  | keyof Omit<Run, "state">;

/** The parts of a request that its thread does not decide. */
export type RequestShell = Omit<RequestRecord, FromThread | keyof Timers | "stuck">;

export const NO_DECISION = { deciderId: null, remark: null, reopenCheckpointId: null } as const;

/** The same "all of" step is still collecting signatures. */
function continuesStep(before: RequestRecord | null, { pause }: Run, event: RequestEvent): boolean {
  const signed = event.type === "approve" || event.type === "edit";
  return signed && before?.pause?.type === "review" && pause?.type === "review"
    ? before.pause.step.key === pause.step.key
    : false;
}

function freshTimers({ pause }: Run): Timers {
  return {
    waitingSince: pause ? now().toISOString() : null,
    dueAt: pause?.type === "review" ? daysFromNow(pause.step.deadlineDays).toISOString() : null,
    missedDeadlines: 0,
  };
}

/** The request as a run leaves it: the status from the graph's result, and the cards from its interrupt. */
export function applyRun(
  directory: Directory,
  {
    before,
    shell,
    run,
    event,
  }: { before: RequestRecord | null; shell: RequestShell; run: Run; event: RequestEvent },
): RequestChange {
  const { state, ...position } = run;
  const { verdict, request } = state;
  const continues = continuesStep(before, run, event);
  const { waitingSince, dueAt, missedDeadlines } = before && continues ? before : freshTimers(run);
  const after = dealCards(directory, {
    ...shell,
    ...position,
    version: shell.version + 1,
    title: request.title,
    lines: request.lines,
    facts: request.facts,
    total: totalOf(request.lines),
    status: verdict?.status ?? (run.pause?.type === "revision" ? "changes_requested" : "pending"),
    outcome: verdict?.outcome ?? null,
    automatic: verdict?.automatic ?? false,
    decidedAt: verdict && !verdict.automatic && verdict.status !== "withdrawn" ? now().toISOString() : null,
    approverIds: verdict?.status === "approved" ? [...new Set(signersOf(state.steps))] : [],
    waitingSince,
    dueAt,
    missedDeadlines,
    stuck: false,
  });

  const outcome = verdict && !verdict.automatic ? verdict.outcome : undefined;
  const total = after.lines.some(lacksRate) ? undefined : after.total;
  const events: RequestEvent[] = [{ ...event, data: { ...event.data, total, outcome } }];
  const alreadyAsked = before && continues ? openCardHolders(before) : [];
  const people = openCardHolders(after).filter((id) => !alreadyAsked.includes(id));
  if (verdict?.automatic)
    events.push({ type: "auto_approved", actorId: null, data: { outcome: verdict.outcome } });
  if (after.status === "pending" && event.type !== "reassign" && (!continues || people.length > 0)) {
    events.push({
      type: run.pause?.type === "rate" ? "rate_requested" : "review_requested",
      actorId: null,
      data: { people },
    });
  }
  return { before, after, events };
}

export function chargesOf(directory: Directory, request: RequestRecord | null): Charge[] {
  if (!request || !LIVE_STATUSES.includes(request.status)) return [];
  return chargesFor(directory.budgets, spendsOf(request.facts.departmentId, request.lines));
}

/** Saves changes, with what they do to budgets. */
export async function commitChanges(directory: Directory, changes: RequestChange[]): Promise<void> {
  await rebook(
    changes.flatMap(({ before }) => chargesOf(directory, before)),
    changes.flatMap(({ after }) => chargesOf(directory, after)),
  );
  await saveRequests(directory, changes);
}

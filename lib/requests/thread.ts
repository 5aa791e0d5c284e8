import { Command, INTERRUPT, isInterrupted } from "@langchain/langgraph";
import { type Directory, policyOf } from "@/lib/company/directory";
import { checkpointer, type RunNotes } from "@/lib/platform/database/checkpointer";
import { approvalGraph } from "@/lib/workflow/graph";
import type { Answer, Pause } from "@/lib/workflow/pauses";
import type { RequestState, State } from "@/lib/workflow/state";
import { withdrawnBy } from "@/lib/workflow/verdicts";
import type { RequestRecord } from "./record";

// An inherited variable would send every expense to LangSmith, or print it.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
}

export const graph = approvalGraph.compile({ checkpointer });

/** Where a thread stands after a run. */
export interface Run {
  state: State;
  checkpointId: string;
  interruptId: string | null;
  pause: Pause | null;
}

type Thread = Pick<RequestRecord, "id" | "policyVersion"> & { checkpointId?: string };
type Input = Parameters<typeof graph.invoke>[0];

/** Runs to the next `interrupt()` or the end, and saves one checkpoint there. */
async function run(directory: Directory, thread: Thread, input: Input, from?: string): Promise<Run> {
  const notes: RunNotes = { headId: thread.checkpointId };
  const state = await graph.invoke(input, {
    configurable: { thread_id: thread.id, run: notes, ...(from && { checkpoint_id: from }) },
    context: { policy: policyOf(directory, thread.policyVersion), roleHolders: directory.roleHolders },
    durability: "exit",
  });
  const checkpointId = notes.savedId;
  const [interrupt] = isInterrupted<Pause>(state) ? state[INTERRUPT] : [];
  // LangGraph reports no error for a resume that matches nothing.
  if (!checkpointId || checkpointId === from || Boolean(interrupt) === Boolean(state.verdict)) {
    throw new Error(`The thread of request ${thread.id} did not reach a new pause or a verdict.`);
  }
  return { state, checkpointId, interruptId: interrupt?.id ?? null, pause: interrupt?.value ?? null };
}

export function startThread(directory: Directory, thread: Thread, request: RequestState): Promise<Run> {
  return run(directory, thread, {
    request,
    steps: [],
    forcedBy: null,
    question: null,
    verdict: null,
    trail: [],
  });
}

export async function resumeThread(
  directory: Directory,
  request: RequestRecord,
  answer: Answer,
): Promise<Run> {
  const resume = new Command({ resume: { [request.interruptId ?? ""]: answer } });
  const next = await run(directory, request, resume as Input, request.checkpointId);
  if (next.interruptId === request.interruptId) throw new Error(`Request ${request.id} ignored its answer.`);
  return next;
}

/** Branches from the last decision's pause or, if the thread never paused, sends it through review. */
export function reopenThread(
  directory: Directory,
  request: RequestRecord,
  fresh: RequestState,
): Promise<Run> {
  const reopen = request.reopenCheckpointId
    ? new Command({ update: { request: fresh } })
    : new Command({ update: { request: fresh, verdict: null, forcedBy: "reopening" }, goto: "budget_check" });
  return run(directory, request, reopen as Input, request.reopenCheckpointId ?? request.checkpointId);
}

/** Routes a thread again from the start, to a person. New input drops any pause, and the signatures so far. */
export async function restartThread(
  directory: Directory,
  request: RequestRecord,
  fresh: RequestState,
): Promise<Run> {
  const input = { request: fresh, steps: [], forcedBy: "recheck", question: null, verdict: null };
  return run(directory, request, input as Input, request.checkpointId);
}

/** Withdraws a request at its pause or, if it approved itself and so has none, by replacing its verdict. */
export function withdrawThread(
  directory: Directory,
  request: RequestRecord,
  by: "requester" | "finance",
): Promise<Run> {
  if (request.pause) return resumeThread(directory, request, { type: "withdraw", by });
  const withdrawal = new Command({ update: { verdict: withdrawnBy(by) } });
  return run(directory, request, withdrawal as Input, request.checkpointId);
}

export async function stateAt(threadId: string, checkpointId: string): Promise<State> {
  const saved = await checkpointer.getTuple({
    configurable: { thread_id: threadId, checkpoint_id: checkpointId },
  });
  if (!saved) throw new Error(`Request ${threadId} has no checkpoint ${checkpointId}.`);
  return saved.checkpoint.channel_values as State;
}

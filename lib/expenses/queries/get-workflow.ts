import { type CheckpointTuple, END, START } from "@langchain/langgraph";
import { z } from "zod";
import { saver } from "@/lib/hitl/saver";
import { t } from "@/lib/language";
import { toMoney, totalOf } from "@/lib/money/amount";
import type { Person } from "@/lib/org/company/directory";
import {
  type CompanySettings,
  type Directory,
  type Lists,
  personOf,
  type Staff,
} from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { canSeeRawState } from "@/lib/org/company/permissions";
import { moneySchema, parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { startPacing } from "@/lib/platform/services/pace";
import { wordingFor } from "@/lib/policy/convert-policy";
import { describeStep } from "@/lib/policy/core/describe-policy";
import { isComplete, signaturesOf } from "@/lib/policy/core/steps";
import { drawGraph, pictureSchema } from "../graph/draw-graph";
import { approvalGraph, nodeAfter } from "../graph/graph";
import type { State } from "../graph/state";
import { readRequest, visible } from "../store/read-requests";
import { presentLine } from "./present-request";
import { lineViewSchema } from "./view-schema";

/** A workflow leaves out its checkpoints' lines and states once they would come to more lines than this. */
const MOST_LINES_SENT = 500;
const CHECKPOINTS_A_READ = 2;

export const checkpointQuery = z.object({
  checkpointId: z.guid().optional().meta({ description: "The present one by default" }),
});

export const checkpointContentsSchema = z.object({
  lines: z.array(lineViewSchema),
  state: z.unknown().optional().meta({ description: "The raw state, for admins and auditors" }),
});

const checkpointViewSchema = checkpointContentsSchema.partial().extend({
  id: z.string(),
  parentId: z.string().nullable(),
  at: z.string(),
  current: z.boolean(),
  undone: z.boolean().meta({ description: "On a branch that a reopening left behind" }),
  path: z.array(z.string()).meta({ description: "The nodes passed so far, ending where the thread stood" }),
  outcome: z.string().nullable(),
  title: z.string(),
  total: moneySchema,
  steps: z.array(z.object({ label: z.string(), complete: z.boolean(), signedBy: z.array(z.string()) })),
});

export const workflowViewSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    picture: pictureSchema,
    checkpoints: z.array(checkpointViewSchema).meta({
      description: `Past ${MOST_LINES_SENT} lines in all, none has \`lines\` or \`state\`. Read those from /requests/{id}/checkpoint`,
    }),
  })
  .meta({ id: "Workflow" });

export type WorkflowView = z.output<typeof workflowViewSchema>;
export type CheckpointView = z.output<typeof checkpointViewSchema>;

type Contents = z.output<typeof checkpointContentsSchema>;
type Saved = Omit<CheckpointView, "current" | "undone">;

/** Newest first, a few at a time, since each may hold 500 lines. */
async function* checkpointsOf(threadId: string): AsyncGenerator<CheckpointTuple> {
  const pace = startPacing();
  for (let before: CheckpointTuple["config"] | undefined; ; ) {
    let count = 0;
    const options = { before, limit: CHECKPOINTS_A_READ };
    for await (const tuple of saver.list({ configurable: { thread_id: threadId } }, options)) {
      yield tuple;
      before = tuple.config;
      count++;
      await pace();
    }
    if (count < CHECKPOINTS_A_READ) return;
  }
}

function presentContents(caller: Person, directory: CompanySettings & Lists, values: State): Contents {
  const { request, steps, forcedBy, question, verdict, trail } = values;
  return {
    lines: request.lines.map((line) => presentLine(directory, line)),
    state: canSeeRawState(caller) ? { request, steps, forcedBy, question, verdict, trail } : undefined,
  };
}

async function readCheckpoints(caller: Person, threadId: string): Promise<Saved[]> {
  const saved: Saved[] = [];
  const contents: Contents[] = [];
  let lineCount = 0;
  let directory: Directory | undefined;
  for await (const { checkpoint, parentConfig } of checkpointsOf(threadId)) {
    // Read after the newest checkpoint, so that it has everyone who has signed.
    directory ??= await loadDirectory();
    const state = checkpoint.channel_values as State;
    const parentId = parentConfig?.configurable?.checkpoint_id ?? null;
    saved.unshift({ id: checkpoint.id, parentId, at: checkpoint.ts, ...presentState(directory, state) });
    lineCount += state.request.lines.length;
    if (lineCount <= MOST_LINES_SENT) contents.unshift(presentContents(caller, directory, state));
  }
  return lineCount > MOST_LINES_SENT ? saved : saved.map((each, index) => ({ ...each, ...contents[index] }));
}

function presentState(
  directory: Staff & CompanySettings & Lists,
  state: State,
): Omit<Saved, "id" | "parentId" | "at"> {
  const { title, lines } = state.request;
  return {
    path: [START, ...state.trail, state.verdict ? END : nodeAfter(state)],
    outcome: state.verdict?.outcome ?? null,
    title,
    total: toMoney(totalOf(lines), directory.currency),
    steps: state.steps.map((step) => ({
      label: describeStep(step, wordingFor(directory)),
      complete: isComplete(step),
      signedBy: signaturesOf([step]).map(({ by }) => personOf(directory, by).name),
    })),
  };
}

/** The compiled graph's picture, and the request as it stood at each checkpoint of its thread. */
export async function getWorkflow(caller: Person, requestId: string): Promise<WorkflowView> {
  const request = visible(caller, await readRequest(requestId));
  const saved = await readCheckpoints(caller, request.id);

  const parents = new Map(saved.map(({ id, parentId }) => [id, parentId]));
  const live = new Set<string>();
  for (let id: string | null | undefined = request.checkpointId; id; id = parents.get(id)) live.add(id);
  // Ordered by parent links, since ids follow the hosts' clocks. Undone branches come before the live one.
  const descend = (parentId: string | null): Saved[] =>
    saved
      .filter((checkpoint) => checkpoint.parentId === parentId)
      .sort((a, b) => Number(live.has(a.id)) - Number(live.has(b.id)))
      .flatMap((checkpoint) => [checkpoint, ...descend(checkpoint.id)]);

  return {
    number: request.number,
    title: request.title,
    picture: await drawGraph(approvalGraph.compile()),
    checkpoints: descend(null).map((checkpoint) => ({
      ...checkpoint,
      current: checkpoint.id === request.checkpointId,
      undone: !live.has(checkpoint.id),
    })),
  };
}

/** A request's lines and raw state at one checkpoint. */
export async function getCheckpoint(caller: Person, requestId: string, input: unknown): Promise<Contents> {
  const { id, checkpointId: present } = visible(caller, await readRequest(requestId));
  const { checkpointId = present } = parseInput(checkpointQuery, input);
  const found = await saver.getTuple({ configurable: { thread_id: id, checkpoint_id: checkpointId } });
  if (!found) throw new Problem("not_found", t("This request has no such checkpoint."));
  return presentContents(caller, await loadDirectory(), found.checkpoint.channel_values as State);
}

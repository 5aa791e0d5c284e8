import { END, START } from "@langchain/langgraph";
import { z } from "zod";
import { saver } from "@/lib/hitl/saver";
import { toMoney, totalOf } from "@/lib/money/amount";
import type { Person } from "@/lib/org/company/directory";
import { type CompanySettings, type Lists, personOf, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { canSeeRawState } from "@/lib/org/company/permissions";
import { moneySchema } from "@/lib/platform/input";
import { wordingFor } from "@/lib/policy/convert-policy";
import { describeStep } from "@/lib/policy/core/describe-policy";
import { isComplete, signaturesOf } from "@/lib/policy/core/steps";
import { drawGraph, pictureSchema } from "../graph/draw-graph";
import { approvalGraph, nodeAfter } from "../graph/graph";
import type { State } from "../graph/state";
import { readRequest, visible } from "../store/read-requests";
import { presentLine } from "./present-request";
import { lineViewSchema } from "./view-schema";

const checkpointViewSchema = z.object({
  id: z.string(),
  parentId: z.string().nullable(),
  at: z.string(),
  current: z.boolean(),
  undone: z.boolean().meta({ description: "On a branch that a reopening left behind" }),
  path: z.array(z.string()).meta({ description: "The nodes passed so far, ending where the thread stood" }),
  outcome: z.string().nullable(),
  title: z.string(),
  total: moneySchema,
  lines: z.array(lineViewSchema),
  steps: z.array(z.object({ label: z.string(), complete: z.boolean(), signedBy: z.array(z.string()) })),
  state: z.unknown().optional().meta({ description: "The raw state, for admins and auditors" }),
});

export const workflowViewSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    picture: pictureSchema,
    checkpoints: z.array(checkpointViewSchema),
  })
  .meta({ id: "Workflow" });

export type WorkflowView = z.output<typeof workflowViewSchema>;
export type CheckpointView = z.output<typeof checkpointViewSchema>;

interface Saved {
  id: string;
  parentId: string | null;
  at: string;
  state: State;
}

async function readCheckpoints(threadId: string): Promise<Saved[]> {
  const saved: Saved[] = [];
  for await (const { checkpoint, parentConfig } of saver.list({
    configurable: { thread_id: threadId },
  })) {
    const { request, steps, forcedBy, question, verdict, trail } = checkpoint.channel_values as State;
    const state = { request, steps, forcedBy, question, verdict, trail };
    saved.unshift({
      id: checkpoint.id,
      parentId: parentConfig?.configurable?.checkpoint_id ?? null,
      at: checkpoint.ts,
      state,
    });
  }
  return saved;
}

function presentState(
  directory: Staff & CompanySettings & Lists,
  state: State,
): Omit<CheckpointView, keyof Saved | "current" | "undone"> {
  const { title, lines } = state.request;
  return {
    path: [START, ...state.trail, state.verdict ? END : nodeAfter(state)],
    outcome: state.verdict?.outcome ?? null,
    title,
    total: toMoney(totalOf(lines), directory.currency),
    lines: lines.map((line) => presentLine(directory, line)),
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
  const saved = await readCheckpoints(request.id);
  const directory = await loadDirectory();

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
    checkpoints: descend(null).map(({ state, ...checkpoint }) => ({
      ...checkpoint,
      ...presentState(directory, state),
      current: checkpoint.id === request.checkpointId,
      undone: !live.has(checkpoint.id),
      state: canSeeRawState(caller) ? state : undefined,
    })),
  };
}

import { START, StateGraph } from "@langchain/langgraph";
import { z } from "zod";
import { pausesFor } from "@/lib/hitl/pause";
import type { Directory } from "@/lib/org/company/directory";
import { InterruptStatus } from "@/prisma/generated/enums";
import { findHolders } from "./find-holders";
import type { InterruptRecord } from "./record";

const REMIND_AFTER_DAYS = 3;

/** The agent's question never changes, so it stays on the row. `resume` is JSON, as text. */
const stateSchema = z.object({ status: z.enum(InterruptStatus), resume: z.string().nullable() });
export type State = z.output<typeof stateSchema>;

/** No answer can be undone, since the agent may act on it at once. */
export const questionPause = pausesFor<InterruptRecord, Directory>()({
  type: "agent_question",
  value: z.object({}),
  answers: {
    answer: { schema: z.object({ resume: z.string() }), notedOnCard: true },
    cancel: { schema: z.object({}), allows: ({ by, thread }) => by === null || by === thread.ownerId },
  },
  holders: (_value, interrupt, directory) => ({ holders: findHolders(interrupt, directory) }),
  dueInDays: () => REMIND_AFTER_DAYS,
});

function askPerson(): State {
  const given = questionPause.ask({});
  return given.type === "answer"
    ? { status: "answered", resume: given.resume }
    : { status: "cancelled", resume: null };
}

/** The node's name and the state's channels are a stored format: paused threads hold them. */
export const questionGraph = new StateGraph(stateSchema)
  .addNode("ask_person", askPerson)
  .addEdge(START, "ask_person");

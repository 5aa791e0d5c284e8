import { Command, END, type Runtime, START, StateGraph } from "@langchain/langgraph";
import { awaitRate } from "./await-rate";
import { budgetCheck } from "./budget-check";
import { review } from "./review";
import { revise } from "./revise";
import { type Context, contextSchema, lacksRate, type State, stateSchema } from "./state";

/** Where a thread stands, once `budget_check` or `review` has run. */
export function nodeAfter({
  verdict,
  question,
  request,
}: State): "await_rate" | "review" | "revise" | typeof END {
  if (verdict) return END;
  if (question !== null) return "revise";
  return request.lines.some(lacksRate) ? "await_rate" : "review";
}

function checkAgain({ verdict }: State): "budget_check" | typeof END {
  return verdict ? END : "budget_check";
}

type Node = (state: State, runtime: Runtime<Context>) => Partial<State>;

/** A node that says where to go next. LangGraph would run a conditional edge as a step of its own. */
function routed(node: Node, next: (state: State) => string): (...given: Parameters<Node>) => Command {
  return (state, runtime) => {
    const update = node(state, runtime);
    return new Command({ update, goto: next({ ...state, ...update }) });
  };
}

/** The only place where a request's fate is decided. Node names are a stored format: paused threads hold them. */
export const approvalGraph = new StateGraph(stateSchema, contextSchema)
  .addNode("budget_check", routed(budgetCheck, nodeAfter), { ends: ["await_rate", "review", END] })
  .addNode("await_rate", routed(awaitRate, checkAgain), { ends: ["budget_check", END] })
  .addNode("review", routed(review, nodeAfter), { ends: ["review", "revise", END] })
  .addNode("revise", routed(revise, checkAgain), { ends: ["budget_check", END] })
  .addEdge(START, "budget_check");

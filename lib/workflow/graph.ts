import { END, START, StateGraph } from "@langchain/langgraph";
import { awaitRate } from "./nodes/await-rate";
import { budgetCheck } from "./nodes/budget-check";
import { review } from "./nodes/review";
import { revise } from "./nodes/revise";
import { contextSchema, lacksRate, type State, stateSchema } from "./state";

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

/** The only place where a request's fate is decided. Node names are a stored format: paused threads hold them. */
export const approvalGraph = new StateGraph(stateSchema, contextSchema)
  .addNode("budget_check", budgetCheck)
  .addNode("await_rate", awaitRate)
  .addNode("review", review)
  .addNode("revise", revise)
  .addEdge(START, "budget_check")
  .addConditionalEdges("budget_check", nodeAfter, ["await_rate", "review", END])
  .addConditionalEdges("await_rate", checkAgain, ["budget_check", END])
  .addConditionalEdges("review", nodeAfter, ["review", "revise", END])
  .addConditionalEdges("revise", checkAgain, ["budget_check", END]);

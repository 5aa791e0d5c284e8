import { END, START, StateGraph } from "@langchain/langgraph";
import { budgetCheck } from "./nodes/budget-check";
import { review } from "./nodes/review";
import { revise } from "./nodes/revise";
import { contextSchema, type State, stateSchema } from "./state";

export function nodeAfter({ verdict, question }: State): "review" | "revise" | typeof END {
  if (verdict) return END;
  return question === null ? "review" : "revise";
}

/** The only place where a request's fate is decided. Node names are a stored format: paused threads hold them. */
export const approvalGraph = new StateGraph(stateSchema, contextSchema)
  .addNode("budget_check", budgetCheck)
  .addNode("review", review)
  .addNode("revise", revise)
  .addEdge(START, "budget_check")
  .addConditionalEdges("budget_check", ({ verdict }) => (verdict ? END : "review"), ["review", END])
  .addConditionalEdges("review", nodeAfter, ["review", "revise", END])
  .addConditionalEdges("revise", ({ verdict }) => (verdict ? END : "budget_check"), ["budget_check", END]);

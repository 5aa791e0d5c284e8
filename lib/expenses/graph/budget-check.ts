import type { Runtime } from "@langchain/langgraph";
import { advance } from "./advance";
import { type Context, contextOf, lacksRate, type State } from "./state";

/** Plans who must approve. A request that needs nobody approves itself. */
export function budgetCheck(state: State, runtime: Runtime<Context>): Partial<State> {
  const trail = [...state.trail, "budget_check"];
  // Limits apply to the converted total, so nothing can be planned until every line has its rate.
  if (state.request.lines.some(lacksRate)) return { trail };
  return { trail, ...advance(state, contextOf(runtime)) };
}

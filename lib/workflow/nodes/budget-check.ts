import type { Runtime } from "@langchain/langgraph";
import { advance } from "../advance";
import { type Context, contextOf, type State } from "../state";

/** Plans who must approve. A request that needs nobody approves itself. */
export function budgetCheck(state: State, runtime: Runtime<Context>): Partial<State> {
  return { ...advance(state, contextOf(runtime)), trail: [...state.trail, "budget_check"] };
}

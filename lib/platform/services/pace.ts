import { setImmediate as nextTurn } from "node:timers/promises";
import { openTransaction } from "../database/database";
import { giveWayToCommands } from "../database/transaction";

const TURN_MS = 4;

/** Long work awaits this between its steps. It pauses, for other calls, once the work has had its turn. */
export type Pace = () => Promise<void>;

export function startPacing(): Pace {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < TURN_MS) return;
    await nextTurn();
    // Commands may be waiting for this very transaction.
    if (!openTransaction.getStore()) await giveWayToCommands();
    since = performance.now();
  };
}

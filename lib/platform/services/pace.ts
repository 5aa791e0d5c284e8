import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { openTransaction } from "../database/database";
import { commandsUnderWay } from "../database/group-commands";

const TURN_MS = 4;
const LONGEST_PAUSE_MS = 50;
// Commands may be waiting for the very transaction that gives way to them.
const LONGEST_PAUSE_IN_A_TRANSACTION_MS = 8;

/**
 * Long work, such as writing a file, calls this between its steps. A submission or a decision needs the event loop once
 * for each of its round trips, and would otherwise wait for a whole step every time.
 */
export async function giveWayToCommands(): Promise<void> {
  // A call that came in during the last step has yet to begin.
  await nextTurn();
  const longest = openTransaction.getStore() ? LONGEST_PAUSE_IN_A_TRANSACTION_MS : LONGEST_PAUSE_MS;
  const until = performance.now() + longest;
  while (commandsUnderWay.count > 0 && performance.now() < until) await sleep(1);
}

/** Long work awaits this between its steps. It pauses, for other calls, once the work has had its turn. */
export type Pace = () => Promise<void>;

export function startPacing(): Pace {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < TURN_MS) return;
    await giveWayToCommands();
    since = performance.now();
  };
}

import { performance } from "node:perf_hooks";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { openTransaction } from "../database/database";
import { commandsUnderWay } from "../database/group-commands";

const TURN_MS = 4;
const LONGEST_PAUSE_MS = 50;
// Commands may be waiting for the very transaction that gives way to them.
const LONGEST_PAUSE_IN_A_TRANSACTION_MS = 8;

// For this long after a command, more are expected.
const PEOPLE_AT_WORK_MS = 1000;

/** How much longer the event loop has lately been busy than idle. */
const strain = { ms: 0, measured: performance.eventLoopUtilization() };

/**
 * While people are at work, long work leaves the event loop idle half of the time. Otherwise the database, the garbage
 * collector and the browsers that it keeps informed would fill every processor, and each command would queue for one.
 */
function needsRest(): boolean {
  const measured = performance.eventLoopUtilization();
  const { active, idle } = performance.eventLoopUtilization(measured, strain.measured);
  strain.ms = Math.min(Math.max(strain.ms + active - idle, 0), LONGEST_PAUSE_MS);
  strain.measured = measured;
  return strain.ms > 0 && performance.now() - commandsUnderWay.lastBeganAt < PEOPLE_AT_WORK_MS;
}

/**
 * Long work, such as writing a file, calls this between its steps. A submission or a decision needs the event loop once
 * for each of its round trips, and would otherwise wait for a whole step every time.
 */
export async function giveWayToCommands(): Promise<void> {
  // A call that came in during the last step has yet to begin.
  await nextTurn();
  const holdsLocks = Boolean(openTransaction.getStore());
  const until = performance.now() + (holdsLocks ? LONGEST_PAUSE_IN_A_TRANSACTION_MS : LONGEST_PAUSE_MS);
  while ((commandsUnderWay.count > 0 || (!holdsLocks && needsRest())) && performance.now() < until)
    await sleep(1);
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

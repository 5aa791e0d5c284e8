import { createContext, Script } from "node:vm";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { processWide } from "@/lib/platform/process-wide";

const TIME_LIMIT_MS = 250;
const MOST_OVERRUNS_A_MINUTE = 5;
const MINUTE_MS = 60_000;

const sandbox = createContext({});
const runWork = new Script("work()");
/** By person, when their work last had to be stopped. */
const overruns = processWide("schema overruns", () => new Map<string, number[]>());

/**
 * Runs work on an agent's own schemas, whose patterns or references can take for ever. Only `vm` can stop that.
 * The server does nothing else meanwhile, so each person may overrun only a few times. Undefined if it was stopped.
 */
export function withinTimeLimit<Value>(personId: string, work: () => Value): Value | undefined {
  const recent = (overruns.get(personId) ?? []).filter((at) => at > Date.now() - MINUTE_MS);
  if (recent.length >= MOST_OVERRUNS_A_MINUTE)
    throw new Problem(
      "too_fast",
      t("An agent's rules have been too slow to check. Wait a minute, then try again."),
    );
  sandbox.work = work;
  try {
    return runWork.runInContext(sandbox, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    overruns.set(personId, [...recent, Date.now()]);
    return undefined;
  } finally {
    sandbox.work = undefined;
  }
}

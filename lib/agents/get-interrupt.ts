import type { Caller } from "@/lib/org/company/caller";
import { everydayScopeFor } from "@/lib/org/company/command";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { LIMITS } from "./limits";
import { presentInterrupt } from "./present-interrupt";
import { noSuchInterrupt, requireInterruptId } from "./questions";
import { canSee, readsOnlyOwn } from "./record";
import { type InterruptView, waitQuery } from "./schema";
import { readInterrupts } from "./store";
import { watchInterrupt } from "./watch-interrupt";

async function readAs(caller: Caller, id: string): Promise<InterruptView> {
  const [interrupt] = await readInterrupts([id]);
  const directory = await loadDirectory();
  const { actor } = everydayScopeFor(directory, caller);
  if (!interrupt || !canSee(actor, interrupt) || (readsOnlyOwn(caller) && interrupt.ownerId !== actor.id))
    throw noSuchInterrupt();
  return presentInterrupt(caller, directory, interrupt);
}

/** With `wait`, resolves as soon as the interrupt is no longer pending, or else after that many seconds. */
export async function getInterrupt(
  caller: Caller,
  givenId: string,
  input: unknown = {},
): Promise<InterruptView> {
  const id = requireInterruptId(givenId);
  const seconds = Math.min(parseInput(waitQuery, input).wait, LIMITS.waitSeconds);
  return watchInterrupt(id, seconds, () => readAs(caller, id));
}

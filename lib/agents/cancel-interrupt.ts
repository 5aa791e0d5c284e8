import { only } from "@/lib/hitl/loop";
import type { Caller } from "@/lib/org/company/caller";
import { everydayCommand } from "@/lib/org/company/command";
import { presentInterrupt } from "./present-interrupt";
import { ASKED_VERSION, noSuchInterrupt, questions, requireInterruptId } from "./questions";
import { readsOnlyOwn } from "./record";
import type { InterruptView } from "./schema";
import { lockInterrupts } from "./store";

/** Takes a question out of the inboxes. Doing it twice is no fault, but an answer that came first stands. */
export function cancelInterrupt(caller: Caller, givenId: string): Promise<InterruptView> {
  return everydayCommand(caller, async ({ actor, directory }) => {
    const id = requireInterruptId(givenId);
    const [interrupt] = await lockInterrupts([id]);
    if (interrupt?.ownerId === actor.id && interrupt.status === "cancelled")
      return presentInterrupt(caller, directory, interrupt);
    if (interrupt?.ownerId !== actor.id && readsOnlyOwn(caller)) throw noSuchInterrupt();
    const cancelled = await questions.answer(directory, [
      { id, type: "cancel", by: actor.id, version: ASKED_VERSION },
    ]);
    return presentInterrupt(caller, directory, only(cancelled));
  });
}

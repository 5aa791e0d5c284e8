import { Loop } from "@/lib/hitl/loop";
import type { Asker, Holder } from "@/lib/hitl/pause";
import { t } from "@/lib/language";
import { type Directory, personOf } from "@/lib/org/company/directory";
import { isUuid } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { questionGraph, questionPause, type State } from "./graph";
import { canSee, type InterruptRecord } from "./record";
import { type Note, saveInterrupts } from "./save-interrupts";
import { lockInterrupts } from "./store";

/** A thread pauses once, on a question that never changes, so every caller saw this version. */
export const ASKED_VERSION = 1;

export function noSuchInterrupt(): Problem {
  return new Problem("not_found", t("There is no such question, or it is not yours to see."));
}

function tooLate({ by, thread: { answeredById }, world }: Asker<InterruptRecord, Directory>): Problem {
  if (!answeredById) return new Problem("conflict", t("This question was cancelled."));
  const { name } = personOf(world, answeredById);
  return new Problem(
    "conflict",
    by === answeredById
      ? t("You already answered this question.")
      : t("{name} already answered this question.", { name }),
  );
}

/** The graph of agents' questions, with an interrupt's row for each thread. */
export const questions = new Loop<InterruptRecord, Directory, State, Holder, Note>({
  graph: questionGraph,
  pauses: [questionPause],
  canSee: ({ by, thread, world }) => by === null || canSee(personOf(world, by), thread),
  refusals: {
    missing: noSuchInterrupt,
    tooLate,
    forbidden: (_asker, type) =>
      new Problem(
        "forbidden",
        type === "cancel"
          ? t("Only the person whose agent asked can cancel a question.")
          : t("This question is not waiting on you."),
      ),
  },
  store: { lock: lockInterrupts, save: saveInterrupts },
});

export function requireInterruptId(id: unknown): string {
  if (!isUuid(id)) throw noSuchInterrupt();
  return id.toLowerCase();
}

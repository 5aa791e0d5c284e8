import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { decideInterruptAction } from "@/app/(dashboard)/agents/actions";
import type { InterruptView } from "@/lib/agents/schema";
import type { Decision } from "@/lib/agents/values/question";
import { questionNumber } from "@/lib/agents/values/wording";
import { t } from "@/lib/language";
import type { Failure } from "@/lib/platform/problem";
import { useCommand } from "../data/use-command";
import { asLastAction } from "../requests/detail/last-action";

export interface Answering {
  /** Of several actions, what has been chosen and not yet sent. */
  chosen: (Decision | undefined)[];
  /** The first action that has no answer yet, which takes the keys. -1 once all have one. */
  next: number;
  editing: number | null;
  busy: boolean;
  failure: Failure | null;
  edit(index: number | null): void;
  choose(index: number, decision: Decision | undefined): void;
  send(): void;
}

/** A lone action's answer is sent at once. Those of several are gathered, since the agent takes them together. */
export function useAnswering(
  { id, number, agent, actions }: InterruptView,
  onAnswered?: () => void,
): Answering {
  const command = useCommand(id);
  const [chosen, setChosen] = useState<Answering["chosen"]>(() => actions.map(() => undefined));
  const [editing, setEditing] = useState<number | null>(null);
  // The viewer may have gone to another card while the answer was on its way.
  const shown = useRef(true);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  async function send(decisions: Answering["chosen"]): Promise<void> {
    // As the last action it has nothing to undo, so the Undo key cannot reach the request before it.
    const result = await command.run(() =>
      asLastAction(decideInterruptAction(id, { decisions }), [], () => []),
    );
    if (!result) return;
    if (result.ok) {
      toast.success(t("Answered A{number}", { number }), {
        description: t("{agent} can go on now.", { agent }),
      });
      if (shown.current) onAnswered?.();
      return;
    }
    const { code, detail, errors = {} } = result.failure;
    const [, faulty] = /^decisions\.(\d+)\.args/.exec(Object.keys(errors)[0] ?? "") ?? [];
    if (faulty && decisions[Number(faulty)]?.type === "edit") setEditing(Number(faulty));
    // Neither a closed question nor another card has a place to show it.
    if (code === "conflict" || !shown.current) toast.error(`${questionNumber(number)}: ${detail}`);
  }

  return {
    chosen,
    editing,
    next: chosen.indexOf(undefined),
    busy: command.pending,
    failure: command.failure,
    edit(index) {
      command.reset();
      setEditing(index);
    },
    choose(index, decision) {
      if (actions.length === 1) return void send([decision]);
      command.reset();
      setChosen(chosen.with(index, decision));
      if (editing === index) setEditing(null);
    },
    send: () => void send(chosen),
  };
}

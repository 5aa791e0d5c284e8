import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { undoDecisionsAction } from "@/app/(dashboard)/requests/actions";
import type { RequestView } from "@/lib/expenses/queries/view-schema";
import { anyOf, currentLocale, formatMoney, t } from "@/lib/language";
import { refresh } from "../../data/refresh";
import { attempt } from "../../data/use-command";
import { useShortcut } from "../../shortcuts/use-shortcut";
import { listNames, nameOf } from "../status";
import { lastAction, type Undoable, undoableIn } from "./last-action";

const UNDO_OFFERED_MS = 8000;

const markOf = ({ id, version }: Undoable): string => `${id} ${version}`;
const undone = new Set<string>();

export type OnAnswered = (verb: string, request: RequestView) => void;

interface Announcer {
  answered: OnAnswered;
  /** For an action of any number of decisions. */
  announce(message: string, decisions: Undoable[]): void;
}

function whoIsNext(request: RequestView): string | undefined {
  if (request.status === "pending" && request.allowed.includes("approve")) return t("It is waiting for you.");
  if (request.status !== "pending" || request.waitingOn.length === 0) return;
  const names = request.waitingOn.map((address) => nameOf(request, address));
  return t("It goes to {names} next.", { names: listNames(names, anyOf) });
}

/** Confirms what the server did, and offers to take it back. `onUndone` gets the first request that waits again. */
export function useAnnounce(onUndone?: (requestId: string) => void): Announcer {
  const client = useQueryClient();

  async function undo(action: Undoable[]): Promise<unknown> {
    const [first] = action;
    if (!first || undone.has(markOf(first))) return toast(t("There is nothing to undo"));
    undone.add(markOf(first));
    const decisions = action.map(({ id, version }) => ({ requestId: id, version }));
    const result = await attempt(() => undoDecisionsAction({ decisions }));
    toast.dismiss(markOf(first));
    if (!result.ok) {
      undone.delete(markOf(first));
      return toast.error(result.failure.detail);
    }
    await refresh(
      client,
      action.map(({ id }) => id),
    );

    const { results } = result.value;
    const refusals = action.flatMap(({ number }, index) =>
      results[index]?.detail ? `#${number}: ${results[index].detail}` : [],
    );
    if (refusals.length > 0) {
      const count = refusals.length;
      toast.error(t("{count, plural, one {# decision} other {# decisions}} could not be undone", { count }), {
        description: refusals.slice(0, 3).join(" "),
      });
    }
    const [waiting, ...more] = action.filter((_, index) => results[index]?.status === 200);
    if (!waiting) return;
    toast(
      more.length > 0
        ? t("{count} requests are waiting again", { count: more.length + 1 })
        : t("#{number} is waiting again", { number: waiting.number }),
    );
    onUndone?.(waiting.id);
  }
  useShortcut("u", () => void lastAction().then(undo));

  function announce(message: string, decisions: Undoable[], description?: string): void {
    for (const { id } of decisions) toast.dismiss(`refused ${id}`);
    const [first] = decisions;
    toast.success(message, {
      id: first && markOf(first),
      description,
      duration: UNDO_OFFERED_MS,
      action: first && { label: t("Undo"), onClick: () => undo(decisions) },
    });
  }
  return {
    announce,
    answered: (verb, request) =>
      announce(
        `${verb} #${request.number}, ${formatMoney(request.total, currentLocale())}`,
        undoableIn(request),
        whoIsNext(request),
      ),
  };
}

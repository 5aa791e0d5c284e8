import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { reopenAction } from "@/app/(dashboard)/requests/actions";
import { currentLocale, t } from "@/lib/language/translate";
import { formatMoney } from "@/lib/money/format-money";
import type { RequestView } from "@/lib/requests/view-schema";
import { refresh } from "../../data/refresh";
import { attempt } from "../../data/use-command";
import { useShortcut } from "../../shortcuts/use-shortcut";

const UNDO_OFFERED_MS = 8000;

/** The last decision, if it can be taken back. It outlives the card that it was given on. */
const undoable: RequestView[] = [];

export type OnAnswered = (verb: string, request: RequestView) => void;

/** Confirms what the server did, and offers to take a decision back. */
export function useAnnounce(onUndone?: (request: RequestView) => void): OnAnswered {
  const client = useQueryClient();
  const locale = currentLocale();

  async function undo({ id, number, version }: RequestView): Promise<void> {
    undoable.length = 0;
    toast.dismiss(`${id} ${version}`);
    const result = await attempt(() => reopenAction(id, { version }));
    await refresh(client, [id]);
    if (!result.ok) return void toast.error(result.failure.detail);
    toast(t("#{number} is waiting again", { number }));
    onUndone?.(result.value);
  }

  useShortcut("u", () => (undoable[0] ? undo(undoable[0]) : toast(t("There is nothing to undo"))));

  return (verb, request) => {
    undoable.splice(0, 1, ...(request.allowed.includes("reopen") ? [request] : []));
    toast.success(`${verb} #${request.number}, ${formatMoney(request.total, locale)}`, {
      id: `${request.id} ${request.version}`,
      duration: UNDO_OFFERED_MS,
      action: request.allowed.includes("reopen")
        ? { label: t("Undo"), onClick: () => undo(request) }
        : undefined,
    });
  };
}

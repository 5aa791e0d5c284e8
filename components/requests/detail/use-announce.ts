import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { reopenAction } from "@/app/(dashboard)/requests/actions";
import { formatMoney } from "@/lib/money/format-money";
import type { RequestView } from "@/lib/requests/view-schema";
import { refresh } from "../../data/refresh";
import { toFailure } from "../../data/use-command";
import { useLocale } from "../../shell/locale";

const UNDO_OFFERED_MS = 8000;

export type OnAnswered = (verb: string, request: RequestView) => void;

/** Confirms what the server did, and offers to take a decision back. */
export function useAnnounce(onUndone?: (request: RequestView) => void): OnAnswered {
  const client = useQueryClient();
  const locale = useLocale();

  async function undo({ id, version }: RequestView): Promise<void> {
    const result = await reopenAction(id, { version, comment: "Undone just after deciding" }).catch(
      (error: unknown) => ({
        ok: false as const,
        failure: toFailure(error),
      }),
    );
    await refresh(client, [id]);
    if (result.ok) onUndone?.(result.value);
    else toast.error(result.failure.detail);
  }

  return (verb, request) => {
    toast.success(`${verb} #${request.number}, ${formatMoney(request.total, locale)}`, {
      id: request.id,
      duration: UNDO_OFFERED_MS,
      action: request.allowed.includes("reopen")
        ? { label: "Undo", onClick: () => undo(request) }
        : undefined,
    });
  };
}

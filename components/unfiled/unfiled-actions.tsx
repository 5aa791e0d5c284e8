import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { toast } from "sonner";
import { v4 as uuid } from "uuid";
import {
  fileItemsAction,
  markPersonalAction,
  pairReceiptAction,
  removeUnfiledAction,
  restoreUnfiledAction,
} from "@/app/(dashboard)/unfiled/actions";
import type { Items, UnfiledItem } from "@/lib/expenses/unfiled/schema";
import { t } from "@/lib/language";
import type { Result } from "@/lib/platform/problem";
import { useList, useMe } from "../data/api";
import { refresh } from "../data/refresh";
import { attempt, useCommand } from "../data/use-command";
import { saveAndLeaveDraft } from "../requests/form/use-draft";
import { Button } from "../ui/button";
import { LabelledOptions } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { SelectField } from "../ui/labelled-fields";
import { type Selection, SelectionBar } from "../ui/selection";
import { nameOf } from "./drafts";

// On a phone they would wrap above the list and move it under the person's thumb, so they stand at the foot.
const BUTTONS =
  "flex flex-wrap justify-end gap-2 max-md:fixed max-md:inset-x-0 max-md:bottom-14 max-md:border-t max-md:bg-surface max-md:px-4 max-md:py-2 max-md:*:grow";

function idsOf(items: UnfiledItem[]): Items {
  return {
    cardLineIds: items.flatMap(({ cardLine }) => cardLine?.id ?? []),
    receiptIds: items.flatMap(({ cardLine, id }) => (cardLine ? [] : id)),
  };
}

/** What can be done with the ticked items. */
export function UnfiledActions({
  selection,
  removed,
}: {
  selection: Selection<UnfiledItem>;
  removed: boolean;
}): ReactNode {
  const { items } = selection;
  const ids = idsOf(items);
  const count = items.length;
  const command = useCommand("unfiled");
  const client = useQueryClient();
  const router = useRouter();
  const { email } = useMe();
  const drafts = useList("/drafts").items ?? [];
  const [asking, setAsking] = useState<"draft" | "personal" | null>(null);
  // One id for every try, so that a lost answer leaves no second draft.
  const [newDraftId, setNewDraftId] = useState(() => uuid());
  const { failure } = command;
  // The head of a long list may be out of sight.
  useEffect(() => {
    if (failure) toast.error(failure.detail);
  }, [failure]);
  const close = (): void => setAsking(null);
  const untick = (): void => selection.setAll(false);

  const file = async (draftId: string): Promise<Result<{ id: string }>> => {
    await saveAndLeaveDraft(email, draftId);
    return fileItemsAction({ ...ids, draftId });
  };
  const openDraft = ({ id }: { id: string }): void => {
    setNewDraftId(uuid());
    router.push(`/requests/new?draft=${id}`);
  };
  const pair = (receiptId: string | null): unknown =>
    command.run(() => pairReceiptAction(ids.cardLineIds[0] ?? "", { receiptId }), untick);

  async function undoRemoval(): Promise<void> {
    const result = await attempt(() => restoreUnfiledAction(ids));
    if (result.ok) await refresh(client, []);
    else toast.error(result.failure.detail);
  }
  function remove(): void {
    command.run(
      () => removeUnfiledAction(ids),
      (done) => {
        untick();
        toast.success(t("Removed {count, plural, one {# item} other {# items}}", done), {
          action: { label: t("Undo"), onClick: undoRemoval },
        });
      },
    );
  }

  return (
    <>
      <SelectionBar selection={selection}>
        {count > 0 && removed && (
          <div className={BUTTONS}>
            <Button
              variant="primary"
              busy={command.pending}
              onClick={() => command.run(() => restoreUnfiledAction(ids), untick)}
            >
              {t("Put back")}
            </Button>
          </div>
        )}
        {count > 0 && !removed && (
          <div className={BUTTONS}>
            {ids.cardLineIds.length === 1 && ids.receiptIds.length === 1 && (
              <Button onClick={() => pair(ids.receiptIds[0] ?? null)}>{t("Attach receipt")}</Button>
            )}
            {count === 1 && items[0]?.cardLine && items[0].receipt && (
              <Button onClick={() => pair(null)}>{t("Detach receipt")}</Button>
            )}
            {items.every(({ removable }) => removable) && <Button onClick={remove}>{t("Remove")}</Button>}
            {items.every(({ cardLine }) => cardLine?.paidBy === "company") && (
              <Button onClick={() => setAsking("personal")}>{t("Mark personal")}</Button>
            )}
            {drafts.length > 0 && <Button onClick={() => setAsking("draft")}>{t("Add to a draft")}</Button>}
            <Button
              variant="primary"
              busy={command.pending}
              onClick={() => command.run(() => file(newDraftId), openDraft)}
            >
              {t("Add {count} to a new request", { count })}
            </Button>
          </div>
        )}
      </SelectionBar>

      {asking === "draft" && (
        <FormDialog
          title={t("Add to a draft")}
          confirm={t("Add")}
          submit={({ draftId = "" }) => file(draftId)}
          onDone={openDraft}
          onClose={close}
        >
          <SelectField name="draftId" label={t("Draft")}>
            <LabelledOptions entries={drafts.map((draft) => [draft.id, nameOf(draft)])} />
          </SelectField>
        </FormDialog>
      )}
      {asking === "personal" && (
        <FormDialog
          title={t("Mark {count, plural, one {# transaction} other {# transactions}} personal", { count })}
          description={t("You then owe the company this money. It is taken off your next reimbursement.")}
          confirm={t("Mark personal")}
          submit={() => markPersonalAction({ cardLineIds: ids.cardLineIds })}
          onDone={({ number }) => {
            close();
            toast.success(t("Filed as personal, in request #{number}", { number }));
          }}
          onClose={close}
        />
      )}
    </>
  );
}

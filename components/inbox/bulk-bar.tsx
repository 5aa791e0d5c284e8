import { type ReactNode, useRef, useState } from "react";
import { decideInBulkAction } from "@/app/(dashboard)/requests/actions";
import type { CardView } from "@/lib/expenses/queries/inbox-schema";
import type { BulkResult } from "@/lib/expenses/queries/view-schema";
import { currentLocale, formatMoney, phrase, say, t } from "@/lib/language";
import { toMinor, toMoney } from "@/lib/money/amount";
import { useCurrency } from "../data/api";
import { asLastAction, onceDecided, type Undoable } from "../requests/detail/last-action";
import { useShortcut } from "../shortcuts/use-shortcut";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Textarea } from "../ui/field";
import { useHydrated } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { ConcernsOfMany } from "./concerns";
import { useSeenWarnings } from "./use-seen-warnings";

const WORDS = {
  approve: { order: phrase("Approve"), done: phrase("Approved") },
  reject: { order: phrase("Reject"), done: phrase("Rejected") },
};

export type BulkType = keyof typeof WORDS;

interface BulkBarProps {
  /** As they were when ticked: one that has changed since is refused, and reported. */
  ticked: CardView[];
  /** As they are now, with any warning that has come since. */
  current: CardView[];
  /** The decision that is being confirmed. */
  type: BulkType | null;
  setType(type: BulkType | null): void;
  available: number;
  onTickAll(tick: boolean): void;
  onDecided(): void;
  announce(message: string, decisions: Undoable[]): void;
}

export function BulkBar(props: BulkBarProps): ReactNode {
  const { ticked, current, type, setType, available, onTickAll, onDecided, announce } = props;
  const [skipped, setSkipped] = useState<{
    summary: string;
    items: { id: string; title?: string; why?: string }[];
  } | null>(null);
  const isHydrated = useHydrated();
  const sum = ticked.reduce((minor, card) => minor + toMinor(card.request.total), 0);
  const total = formatMoney(toMoney(sum, useCurrency()), currentLocale());
  const count = t("{count, plural, one {# request} other {# requests}}", { count: ticked.length });
  useShortcut("A", ticked.length > 0 && (() => setType("approve")));
  useShortcut("R", ticked.length > 0 && (() => setType("reject")));

  const sent = ticked.map(({ request: { id, number }, version }) => ({ id, number, version }));
  const toApprove =
    type === "approve"
      ? ticked.map((card) => current.find(({ requestId }) => requestId === card.requestId) ?? card)
      : [];
  const { watch, unseen, showNext } = useSeenWarnings(toApprove);
  // After a try that got no answer, "already decided" may mean by that try.
  const tries = useRef(0);
  const decisionsIn = ({ results }: BulkResult): Undoable[] =>
    sent
      .filter(
        (_, index) => results[index]?.status === 200 || (tries.current > 1 && results[index]?.status === 409),
      )
      .map(onceDecided);

  function report(done: string, { results }: BulkResult): void {
    const items = results.flatMap(({ requestId, status, detail }, index) =>
      status === 200 ? [] : { id: requestId, title: ticked[index]?.request.title, why: detail },
    );
    if (items.length > 0)
      setSkipped({
        summary: t("{done} {some} of {count}", { done, some: results.length - items.length, count }),
        items,
      });
    else announce(`${done} ${count}, ${total}`, decisionsIn({ results }));
    tries.current = 0;
    setType(null);
    onDecided();
  }

  return (
    <>
      <div
        hidden={available + ticked.length === 0}
        className="flex h-12 shrink-0 items-center gap-2 border-b px-4 text-[13px] md:h-11"
      >
        <label className="mr-auto flex h-full items-center gap-3 whitespace-nowrap text-soft">
          <input
            type="checkbox"
            checked={ticked.length > 0 && ticked.length >= available}
            disabled={!isHydrated}
            onChange={(event) => onTickAll(event.target.checked)}
            className="size-4 accent-solid"
          />
          {ticked.length > 0 ? t("{count} selected", { count: ticked.length }) : t("Select all")}
        </label>
        {ticked.length > 0 && (
          <>
            <Button onClick={() => setType("reject")}>{t("Reject {count}", { count: ticked.length })}</Button>
            <Button variant="primary" onClick={() => setType("approve")}>
              {t("Approve {count}", { count: ticked.length })}
            </Button>
          </>
        )}
      </div>
      {type && (
        <FormDialog
          title={`${say(WORDS[type].order)} ${count}`}
          description={t("They come to {total}. Any that changed since you selected it is skipped.", {
            total,
          })}
          confirm={`${say(WORDS[type].order)} ${total}`}
          danger={type === "reject"}
          first={
            unseen > 0
              ? {
                  label: t("Show {unseen, plural, one {# more warning} other {# more warnings}}", { unseen }),
                  run: showNext,
                }
              : undefined
          }
          submit={({ comment }) => {
            tries.current++;
            return asLastAction(
              decideInBulkAction({
                decisions: ticked.map(({ requestId, version }) => ({ requestId, version, type, comment })),
              }),
              sent,
              decisionsIn,
            );
          }}
          onDone={(result) => report(say(WORDS[type].done), result)}
          onClose={() => setType(null)}
        >
          {type === "approve" && <ConcernsOfMany cards={toApprove} watch={watch} />}
          <Field name="comment" label={type === "reject" ? t("Reason (optional)") : t("Note (optional)")}>
            <Textarea rows={2} maxLength={1000} />
          </Field>
        </FormDialog>
      )}
      {skipped && (
        <Dialog
          title={skipped.summary}
          description={t("These were skipped.")}
          onClose={() => setSkipped(null)}
        >
          <ul className="grid gap-3">
            {skipped.items.map(({ id, title, why }) => (
              <li key={id}>
                <p className="font-medium">{title}</p>
                <p className="text-soft">{why}</p>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

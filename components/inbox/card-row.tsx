import clsx from "clsx";
import { memo, type ReactNode } from "react";
import type { CardView } from "@/lib/expenses/queries/inbox-schema";
import { t } from "@/lib/language";
import { nameOf, StatusBadge } from "../requests/status";
import { Total } from "../requests/total";
import { Badge } from "../ui/badge";
import { useHydrated } from "../ui/form";
import { keepInView, showInPlace } from "../ui/side-list";
import { Moment } from "../ui/values";
import { Concerns } from "./concerns";

interface CardRowProps {
  card: CardView;
  shown: boolean;
  /** It has been answered, and the server has yet to confirm that. */
  underWay: boolean;
  onShow(): void;
  /** Absent where cards cannot be decided. */
  tick?: { checked: boolean; toggle(range: boolean): void };
}

/** Memoised, since every key press renders the list again. */
const Summary = memo(function Summary({ card, waiting }: { card: CardView; waiting: boolean }): ReactNode {
  const { request } = card;

  return (
    <>
      {" "}
      <span className="truncate font-medium">{request.title}</span>
      <Total of={request} className="text-right font-medium" />
      <span className="truncate text-[13px] text-soft">
        {nameOf(request, request.requester)}
        {request.kind === "pre_approval" && ` · ${t("Pre-approval")}`}
      </span>
      <span className="text-right text-[13px] text-soft">
        <Moment at={waiting ? card.askedAt : (card.answeredAt ?? card.askedAt)} />
      </span>
      <span className="col-span-2 mt-0.5 grid justify-items-start gap-0.5 empty:hidden *:line-clamp-2">
        <Concerns concerns={card.concerns} />
        {!waiting && <StatusBadge status={request.status} />}
        {waiting && request.stuckBecause === "overdue" && <Badge tone="warn">{t("Overdue")}</Badge>}
      </span>
    </>
  );
});

export function CardRow({ card, shown, underWay, onShow, tick }: CardRowProps): ReactNode {
  const { request } = card;
  // A tick that came before the page's script would be lost.
  const isHydrated = useHydrated();
  return (
    <li
      ref={shown ? keepInView : undefined}
      aria-busy={underWay}
      className={clsx(
        "flex border-b",
        underWay && "line-through opacity-70",
        shown ? "lg:bg-accent-wash" : "hover:bg-canvas",
      )}
    >
      {tick && (
        <label className="flex items-start pt-3.5 pr-3 pl-4">
          <input
            type="checkbox"
            aria-label={t("Select {title}", { title: request.title })}
            checked={tick.checked}
            disabled={!isHydrated || underWay || !card.allowed.includes("approve")}
            onChange={({ nativeEvent }) => tick.toggle((nativeEvent as MouseEvent).shiftKey)}
            className="size-4 accent-solid"
          />
        </label>
      )}
      <a
        href={`/requests/${request.id}`}
        aria-current={shown || undefined}
        onClick={showInPlace(onShow)}
        className={clsx(
          "grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] gap-x-3 gap-y-0.5 py-3 pr-4 -outline-offset-2",
          !tick && "pl-4",
        )}
      >
        <Summary card={card} waiting={tick !== undefined} />
      </a>
    </li>
  );
}

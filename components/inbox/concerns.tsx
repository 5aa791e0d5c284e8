import type { ReactNode } from "react";
import type { CardView } from "@/lib/expenses/queries/inbox-schema";
import { t } from "@/lib/language";
import { Amount } from "../ui/values";
import { type SeenWarnings, warningKey } from "./use-seen-warnings";

export function Concerns({ concerns }: Pick<CardView, "concerns">): ReactNode {
  return concerns.map(({ label, detail }) => (
    <span key={label + detail} className="block text-[13px] text-soft">
      <span className="font-medium text-warn">{label}:</span> {detail}
    </span>
  ));
}

/** Whoever approves several requests at once sees every warning first. */
export function ConcernsOfMany({
  cards,
  watch,
}: { cards: CardView[] } & Pick<SeenWarnings, "watch">): ReactNode {
  const flagged = cards.filter(({ concerns }) => concerns.length > 0);
  if (flagged.length === 0) return <p className="text-soft">{t("Every check has run and passed.")}</p>;
  return (
    <ul
      ref={watch}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      aria-label={t("Warnings")}
      className="panel max-h-[40dvh] scroll-pt-8 divide-y overflow-y-auto"
    >
      {flagged.map((card) => (
        <li key={card.requestId} className="px-3 py-2">
          <p className="flex justify-between gap-3 font-medium">
            <span className="truncate">{card.request.title}</span>
            <Amount money={card.request.total} />
          </p>
          {card.concerns.map((concern) => (
            <div
              key={warningKey(card, concern)}
              data-warning={warningKey(card, concern)}
              className="line-clamp-6"
            >
              <Concerns concerns={[concern]} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}

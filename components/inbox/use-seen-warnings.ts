import { useRef, useState } from "react";
import type { CardView, Concern } from "@/lib/expenses/queries/inbox-schema";

// Not 1: a fraction of a pixel can stay hidden at the end of a list.
const SHARE_IN_VIEW = 0.9;

export interface SeenWarnings {
  /** For the list, in which each warning has its key as `data-warning`. */
  watch(list: HTMLElement | null): (() => void) | undefined;
  unseen: number;
  showNext(): void;
}

export function warningKey({ requestId }: CardView, { label, detail }: Concern): string {
  return `${requestId} ${label} ${detail}`;
}

/** Which of these cards' warnings have been on screen. One that arrives later has not. */
export function useSeenWarnings(cards: CardView[]): SeenWarnings {
  const [seen, setSeen] = useState<ReadonlySet<string | null>>(new Set());
  const rows = useRef<Element[]>([]);
  const keys = cards.flatMap((card) => card.concerns.map((concern) => warningKey(card, concern)));
  const keyOf = (row: Element): string | null => row.getAttribute("data-warning");

  function watch(list: HTMLElement | null): (() => void) | undefined {
    if (!list) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const added = entries
          .filter(
            ({ intersectionRatio, target }) => intersectionRatio >= SHARE_IN_VIEW && !seen.has(keyOf(target)),
          )
          .map(({ target }) => keyOf(target));
        if (added.length > 0) setSeen((before) => new Set([...before, ...added]));
      },
      { threshold: SHARE_IN_VIEW },
    );
    rows.current = [...list.querySelectorAll("[data-warning]")];
    for (const row of rows.current) observer.observe(row);
    return () => observer.disconnect();
  }

  return {
    watch,
    unseen: keys.filter((key) => !seen.has(key)).length,
    showNext: () => rows.current.find((row) => !seen.has(keyOf(row)))?.scrollIntoView({ block: "start" }),
  };
}

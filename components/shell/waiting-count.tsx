"use client";

import { type ReactNode, useEffect } from "react";
import { t } from "@/lib/language";
import { useApi } from "../data/api";

/** Puts the number of waiting cards in the tab's title, and tells a screen reader when it changes. */
export function WaitingCount(): ReactNode {
  const counts = useApi("/inbox/counts").data;
  const cards = counts ? counts.cards + counts.questions : 0;
  useEffect(() => {
    function mark(): void {
      const title = `${cards > 0 ? `(${cards > 999 ? "999+" : cards}) ` : ""}${document.title.replace(/^\(\d+\+?\) /, "")}`;
      if (document.title && document.title !== title) document.title = title;
    }
    // Next.js writes the title again on each navigation.
    const observer = new MutationObserver(mark);
    observer.observe(document.head, { childList: true, subtree: true, characterData: true });
    mark();
    return () => observer.disconnect();
  }, [cards]);
  return (
    <p aria-live="polite" className="sr-only">
      {t("{count, plural, one {# request waits} other {# requests wait}} in your inbox", { count: cards })}
    </p>
  );
}

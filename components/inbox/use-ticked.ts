import { parseAsArrayOf, parseAsString, useQueryState } from "nuqs";
import { useState } from "react";
import { MAX_BULK_DECISIONS } from "@/lib/expenses/model/limits";
import type { CardView } from "@/lib/expenses/queries/inbox-schema";

const IN_ADDRESS = parseAsArrayOf(parseAsString).withDefault([]);

// With its version, so that a reload does not select what has changed unseen.
const markOf = ({ request, version }: CardView): string => `${request.number}v${version}`;

/** The selected cards, as they were when ticked. The address keeps them over a reload, or a visit elsewhere. */
export function useTicked(listed: CardView[] = []): [CardView[], (cards: CardView[]) => void] {
  const [marks, setMarks] = useQueryState("selected", IN_ADDRESS);
  // The address lags behind quick keys, so it is read only until the first change.
  const [ticked, setTicked] = useState<CardView[]>();
  return [
    ticked ?? listed.filter((card) => marks.includes(markOf(card))),
    (cards) => {
      const kept = cards.slice(0, MAX_BULK_DECISIONS);
      setTicked(kept);
      void setMarks(kept.map(markOf));
    },
  ];
}

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { CardView } from "@/lib/inbox/schema";
import { apiQuery } from "../data/api";

interface ShownCard {
  shownId: string | undefined;
  nextId: string | undefined;
  /** Goes back to showing the first card, other than the one at this version. */
  release(answered?: { id: string; version: number }): void;
}

/**
 * The card in the address or, with none there, the first. Once shown it stays until the viewer moves on,
 * so that a card which arrives or leaves never changes what their next click will hit.
 */
export function useShownCard(cards: CardView[], chosenId: string | null): ShownCard {
  const client = useQueryClient();
  const [pinnedId, setPinnedId] = useState<string>();
  const [answered, setAnswered] = useState<{ id: string; version: number }>();
  // The list may still hold the card that was just answered.
  const ids = cards
    .filter(({ requestId, version }) => requestId !== answered?.id || version >= answered.version)
    .map(({ requestId }) => requestId);
  if (!chosenId && !pinnedId && ids[0]) setPinnedId(ids[0]);

  const shownId = chosenId ?? pinnedId;
  const index = ids.indexOf(shownId ?? "");
  const nextId = ids[index + 1] ?? ids[index - 1];
  useEffect(() => {
    if (nextId) void client.prefetchQuery(apiQuery(`/requests/${nextId}`));
  }, [client, nextId]);

  return {
    shownId,
    nextId,
    release(request) {
      setAnswered(request);
      setPinnedId(undefined);
    },
  };
}

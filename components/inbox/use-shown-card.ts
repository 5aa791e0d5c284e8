import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { questionIdIn } from "../agents/in-inbox";
import { apiQuery } from "../data/api";

const READ_AHEAD = 3;

interface ShownCard {
  shownId: string | undefined;
  following: string[];
  nextId: string | undefined;
  previousId: string | undefined;
  /** It came into an empty inbox, so a key that was meant for the last card must not reach it. */
  unasked: boolean;
  /** Goes back to showing the first card. */
  release(): void;
}

/**
 * The card in the address or, with none there, the first. Once shown it stays until the viewer moves on,
 * so that a card which arrives or leaves never changes what their next key or click will hit.
 */
export function useShownCard(ids: string[] | undefined, chosenId: string | null): ShownCard {
  const client = useQueryClient();
  const [pinned, setPinned] = useState<{ id?: string; unasked?: boolean }>({});
  if (!chosenId && !pinned.id && ids && (ids[0] || !pinned.unasked))
    setPinned({ id: ids[0], unasked: pinned.unasked ?? !ids[0] });
  const shownId = chosenId ?? pinned.id;

  // A card that has left still has its place: after whatever remains of those that stood before it.
  const index = ids?.indexOf(shownId ?? "") ?? -1;
  const [earlier, setEarlier] = useState<string[]>([]);
  if (ids && index !== -1 && ids.slice(0, index).join() !== earlier.join()) setEarlier(ids.slice(0, index));
  const place = (ids ?? []).filter((id) => earlier.includes(id)).length;
  const following = (ids ?? []).slice(index === -1 ? place : index + 1);

  const ahead = following
    .slice(0, READ_AHEAD)
    .filter((id) => !questionIdIn(id))
    .join();
  useEffect(() => {
    for (const id of ahead ? ahead.split(",") : [])
      void client.prefetchQuery({ ...apiQuery("/requests/{id}", { id }), staleTime: Infinity });
  }, [client, ahead]);

  return {
    shownId,
    following,
    nextId: following[0],
    previousId: ids?.[place - 1],
    unasked: !chosenId && pinned.unasked === true,
    release: () => setPinned({}),
  };
}

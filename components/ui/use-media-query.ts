import { useCallback, useSyncExternalStore } from "react";

/** `guess` stands until the page is hydrated. */
export function useMediaQuery(query: string, guess = false): boolean {
  const watch = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", onChange);
      return () => media.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(
    watch,
    () => matchMedia(query).matches,
    () => guess,
  );
}

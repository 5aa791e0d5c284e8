import { useEffect } from "react";

/** Browsers have service workers only under HTTPS and on localhost. */
export function useServiceWorker(wanted: boolean): void {
  useEffect(() => {
    if (wanted) navigator.serviceWorker?.register("/sw.js").catch(() => undefined);
  }, [wanted]);
}

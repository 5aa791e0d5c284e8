"use client";

import { type ReactNode, startTransition, useCallback, useOptimistic } from "react";
import { OnFollow } from "../ui/link";
import { Pending } from "../ui/rows";
import { useDestinations } from "./navigation";

/** On a wide screen it shows only if the wait is long, since it would otherwise flash at every click. */
function Outline({ path }: { path: string }): ReactNode {
  const title = Object.values(useDestinations())
    .flat()
    .flatMap((destination) => destination.pages ?? destination)
    .find(({ href }) => href === path)?.label;
  return (
    <div
      data-loading-screen
      className="fixed inset-0 bottom-14 z-20 md:bottom-0 bg-surface transition-opacity duration-0 md:left-56 md:starting:opacity-0 md:delay-150"
    >
      <div className="mx-auto max-w-5xl py-5 md:px-4 md:py-8">
        <p className="px-4 font-semibold text-xl tracking-tight">{title}</p>
        <Pending error={null} />
      </div>
    </div>
  );
}

/**
 * Covers the screen from a tap on a link until the next one is there. A `loading.tsx` would do so only for prefetched
 * links, and would send a missing page or a redirect with status 200.
 */
export function LoadingScreen({ children }: { children: ReactNode }): ReactNode {
  const [opening, setOpening] = useOptimistic<string | null>(null);
  const onFollow = useCallback(
    (href: string) => {
      const { pathname } = new URL(href, location.href);
      // This joins the router's own transition, which begins in the same event, and so ends with it.
      if (pathname !== location.pathname) startTransition(() => setOpening(pathname));
    },
    [setOpening],
  );
  return (
    <OnFollow value={onFollow}>
      {children}
      {opening && <Outline path={opening} />}
    </OnFollow>
  );
}

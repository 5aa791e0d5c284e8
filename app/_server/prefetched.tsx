import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Page } from "@/lib/platform/paging";

interface PrefetchedProps {
  /** Answers by the API path that the browser would ask. */
  values?: Record<string, unknown>;
  /** The same, for the first page of a list. */
  lists?: Record<string, Page<unknown>>;
  children: ReactNode;
}

/** Hands the browser's query cache what a screen needs, so that it paints whole. */
export function Prefetched({ values = {}, lists = {}, children }: PrefetchedProps): ReactNode {
  const client = new QueryClient();
  for (const [path, value] of Object.entries(values)) client.setQueryData([path], value);
  for (const [path, page] of Object.entries(lists)) {
    client.setQueryData([path, "pages"], { pages: [page], pageParams: [null] });
  }
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}

import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  keyOf,
  type ListName,
  type Params,
  type QueryKey,
  type ReadName,
} from "@/components/data/query-keys";
import type { Reads } from "../api/v1/_operations";

type Read = [key: QueryKey, data: unknown];

/** What `useApi` would read. */
export function value<Name extends ReadName>(name: Name, answer: Reads[Name], params?: Params): Read {
  return [keyOf(name, params), answer];
}

/** What `useList` would read first. */
export function firstPage<Name extends ListName>(name: Name, page: Reads[Name], params?: Params): Read {
  return [keyOf(name, params, "pages"), { pages: [page], pageParams: [null] }];
}

/** Hands the browser's query cache what a screen needs, so that it paints whole. */
export function Prefetched({
  reads,
  children,
}: {
  reads: (Read | false | null)[];
  children: ReactNode;
}): ReactNode {
  const client = new QueryClient();
  for (const read of reads) if (read) client.setQueryData(...read);
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}

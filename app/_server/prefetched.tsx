import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { keyOf, type ListName, type Params, type ReadName } from "@/components/data/query-keys";
import { Forbidden } from "@/components/shell/dead-ends";
import { Problem } from "@/lib/platform/problem";
import { OPERATIONS, type Reads } from "../api/v1/_operations";
import { requireViewer } from "./viewer";

// Once for each page, however many of its parts ask.
const read = cache(async (name: ReadName, params: string): Promise<unknown> => {
  const { id = "", ...input } = JSON.parse(params);
  return OPERATIONS.get(`GET ${name}`)?.run({
    caller: await requireViewer(),
    id,
    input,
    headers: await headers(),
  });
});

/** What the API would answer the person who is looking at the page. */
export function readAsViewer<Name extends ReadName>(name: Name, params?: Params): Promise<Reads[Name]> {
  return read(name, JSON.stringify(keyOf(name, params)[1])) as Promise<Reads[Name]>;
}

type Wanted<Name> = Name | [Name, Params];

interface PrefetchedProps {
  /** What the screen reads with `useApi`. */
  values?: Wanted<ReadName>[];
  /** What it reads with `useList`. */
  lists?: Wanted<ListName>[];
  children: ReactNode;
}

/**
 * Hands the browser's query cache what a screen needs, so that it paints whole. Each read checks the viewer as it
 * does in the API, and a refusal replaces the screen, so a page needs no check of its own for what it reads here.
 */
export async function Prefetched({ values = [], lists = [], children }: PrefetchedProps): Promise<ReactNode> {
  const client = new QueryClient();
  async function fetchInto(kind: "value" | "pages", wanted: Wanted<ReadName>): Promise<void> {
    const [name, params] = typeof wanted === "string" ? [wanted] : wanted;
    const answer = await readAsViewer(name, params);
    client.setQueryData(
      keyOf(name, params, kind),
      kind === "pages" ? { pages: [answer], pageParams: [null] } : answer,
    );
  }
  const reads = [
    ...values.map((each) => fetchInto("value", each)),
    ...lists.map((each) => fetchInto("pages", each)),
  ];
  for (const result of await Promise.allSettled(reads)) {
    if (result.status === "fulfilled") continue;
    const code = result.reason instanceof Problem && result.reason.code;
    if (code === "forbidden") return <Forbidden>{result.reason.message}</Forbidden>;
    if (code === "not_found") notFound();
    // The screen asks again for a filter that was refused, and then shows why.
    if (code !== "invalid") throw result.reason;
  }
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}

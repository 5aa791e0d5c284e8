import type { InfiniteData, Query, QueryClient } from "@tanstack/react-query";
import type { Page } from "@/lib/platform/paging";
import { readApi } from "./api";
import type { ItemOf, QueryKey } from "./query-keys";

type Row = ItemOf<"/inbox"> | ItemOf<"/requests">;
/** `end` is the row that a page's cursor stands for, which may since have left the list. */
type Pages = InfiniteData<Page<Row> & { end?: Row }>;

// A list of no more pages than this is as quickly read again.
const SHORT_LIST = 2;
const MOST_IDS = 100;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const requestOf = (row: Row): ItemOf<"/requests"> => ("request" in row ? row.request : row);

/** The server's order: requests newest first, waiting cards oldest first, and decided cards last answered first. */
function comesBefore(one: Row, other: Row, tab?: string): boolean {
  if (!("request" in one && "request" in other)) return requestOf(one).number > requestOf(other).number;
  return tab === "decided"
    ? `${one.answeredAt} ${one.requestId}` > `${other.answeredAt} ${other.requestId}`
    : `${one.askedAt} ${one.requestId}` < `${other.askedAt} ${other.requestId}`;
}

/** Takes the changed requests out, and puts each that is still listed on its page. One past the last page waits there. */
function withChanges({ pages, pageParams }: Pages, ids: string[], fresh: Row[], tab?: string): Pages {
  const patched = pages.map((page) => ({
    ...page,
    end: page.end ?? page.items.at(-1),
    items: page.items.filter((row) => !ids.includes(requestOf(row).id)),
  }));
  for (const row of fresh) {
    const page = patched.find(({ end, nextCursor }) => !nextCursor || !end || !comesBefore(end, row, tab));
    page?.items.splice(page.items.findLastIndex((other) => comesBefore(other, row, tab)) + 1, 0, row);
  }
  return { pages: patched, pageParams };
}

export function isLongListOfRequests(query: Query): boolean {
  const [name, , kind] = query.queryKey as QueryKey;
  if (kind !== "pages" || (name !== "/inbox" && name !== "/requests") || !query.isActive()) return false;
  return ((query.state.data as Pages | undefined)?.pages.length ?? 0) > SHORT_LIST;
}

/** A read that is under way would write its own copy of the pages over a patch. */
async function untilIdle(query: Query): Promise<void> {
  while (query.state.fetchStatus !== "idle") {
    await query.promise?.catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

async function tryPatch(client: QueryClient, query: Query, changed: string[]): Promise<boolean> {
  const [name, params] = query.queryKey as QueryKey;
  await untilIdle(query);
  // What changed may be a receipt, which has been read.
  const withReceipt = (query.state.data as Pages).pages
    .flatMap(({ items }) => items.map(requestOf))
    .filter(({ lines }) => lines.some(({ receiptIds }) => receiptIds.some((id) => changed.includes(id))));
  const ids = [...new Set([...changed.filter((id) => UUID.test(id)), ...withReceipt.map(({ id }) => id)])];
  if (ids.length === 0 || ids.length > MOST_IDS) return false;
  const fresh = await readApi(name as "/inbox" | "/requests", {
    ...params,
    ids: ids.join(),
    limit: MOST_IDS,
  });
  await untilIdle(query);
  if (fresh.nextCursor || query.state.isInvalidated) return false;
  client.setQueryData<Pages>(
    query.queryKey,
    (data) => data && withChanges(data, ids, fresh.items, params.tab),
  );
  return true;
}

const lastPatches = new WeakMap<Query, Promise<void>>();

/** Brings a long list up to date by reading only the requests that changed, or failing that, all of it. */
export function patchList(client: QueryClient, query: Query, changed: string[]): Promise<void> {
  // One at a time, or an older answer could land on a newer one.
  const patch = (lastPatches.get(query) ?? Promise.resolve()).then(async () => {
    if (await tryPatch(client, query, changed).catch(() => false)) return;
    await client.invalidateQueries({ queryKey: query.queryKey, exact: true });
  });
  lastPatches.set(query, patch);
  return patch;
}

import { InfiniteQueryObserver, QueryClient } from "@tanstack/react-query";
import { readApi } from "@/components/data/api";
import { keyOf } from "@/components/data/query-keys";

/** The browser's own cache, with all of an inbox loaded. */
export async function loadInbox({ url, credentials }, account) {
  const browser = { reads: 0, client: new QueryClient() };
  const send = globalThis.fetch;
  globalThis.fetch = (address, init) => {
    if (!String(address).startsWith("/")) return send(address, init);
    browser.reads++;
    return send(url + address, { ...init, headers: { Cookie: credentials[account].cookie } });
  };
  const observer = new InfiniteQueryObserver(browser.client, {
    queryKey: keyOf("/inbox", {}, "pages"),
    queryFn: ({ pageParam }) => readApi("/inbox", { cursor: pageParam }),
    initialPageParam: "",
    getNextPageParam: (page) => page.nextCursor,
  });
  const unsubscribe = observer.subscribe(() => undefined);
  await observer.refetch();
  while (observer.getCurrentResult().hasNextPage) await observer.fetchNextPage();
  return Object.assign(browser, {
    rows: () => observer.getCurrentResult().data.pages.flatMap(({ items }) => items),
    close() {
      unsubscribe();
      browser.client.clear();
      globalThis.fetch = send;
    },
  });
}

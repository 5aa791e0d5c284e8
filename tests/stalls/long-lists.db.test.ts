import { InfiniteQueryObserver, QueryClient } from "@tanstack/react-query";
import { afterEach, expect, test, vi } from "vitest";
import { readApi } from "@/components/data/api";
import { keyOf } from "@/components/data/query-keys";
import { refresh } from "@/components/data/refresh";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { useCompany } from "../policy/support";
import { answer, submit } from "../support/company";

const people = useCompany();
afterEach(() => vi.unstubAllGlobals());

const LISTS = { "/inbox": listInbox, "/requests": listRequests };

test("a change costs a long list one read, and leaves it as reading it all again would", async () => {
  const { employee, manager } = people;
  const requests = [];
  for (let n = 0; n < 9; n++) requests.push(await submit(employee, "1500"));
  for (const request of requests.splice(0, 3)) await answer(manager, request);
  let reads = 0;
  vi.stubGlobal("fetch", async (address) => {
    reads++;
    const { pathname, searchParams } = new URL(address, "http://localhost");
    return Response.json(
      await LISTS[pathname.replace("/api/v1", "")](manager, Object.fromEntries(searchParams)),
    );
  });

  const client = new QueryClient();
  async function open(name, filters) {
    const params = { ...filters, limit: 1 };
    const observer = new InfiniteQueryObserver(client, {
      queryKey: keyOf(name, params, "pages"),
      queryFn: ({ pageParam }) => readApi(name, { ...params, cursor: pageParam }),
      initialPageParam: "",
      getNextPageParam: (page) => page.nextCursor,
    });
    observer.subscribe(() => undefined);
    await observer.refetch();
    for (let page = 1; page < 3; page++) await observer.fetchNextPage();
    return {
      async loadAll() {
        while (observer.getCurrentResult().hasNextPage) await observer.fetchNextPage();
      },
      async expectRight() {
        const { data, hasNextPage } = observer.getCurrentResult();
        const shown = data.pages.flatMap(({ items }) => items);
        const all = JSON.parse(JSON.stringify((await LISTS[name](manager, filters)).items));
        expect(shown).toEqual(hasNextPage ? all.slice(0, shown.length) : all);
      },
    };
  }
  const lists = [
    await open("/inbox", { tab: "waiting" }),
    await open("/inbox", { tab: "decided" }),
    await open("/requests", { status: "pending" }),
  ];
  async function after({ id }) {
    reads = 0;
    await refresh(client, [id]);
    expect(reads).toBe(lists.length);
    for (const list of lists) await list.expectRight();
  }

  await after(await submit(employee, "1500"));
  // The last row that is loaded, and one past it.
  await after(await answer(manager, requests[2]));
  await after(await answer(manager, requests[4], "reject", { comment: "No" }));
  for (const list of lists) await list.loadAll();
  await after(await submit(employee, "1500"));
  await after(await answer(manager, requests[0]));
  client.clear();
});

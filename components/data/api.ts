import {
  keepPreviousData,
  queryOptions,
  type UseQueryOptions,
  useInfiniteQuery,
  useQuery,
  useSuspenseQuery,
} from "@tanstack/react-query";
import type { Me } from "@/lib/auth/get-me";
import type { Currency } from "@/lib/money/amount";
import type { CompanyView } from "@/lib/org/company/schema";
import type { Page } from "@/lib/platform/paging";
import { type Failure, Problem } from "@/lib/platform/problem";

/** Screens read through the public API, with the session cookie. A query's key is its path. */
export async function callApi(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, init);
  if (response.ok) return response;
  const { code, detail, errors, requestId }: Failure = await response.json();
  throw new Problem(code, detail, errors, requestId);
}

export async function readApi<Value>(path: string, init?: RequestInit): Promise<Value> {
  return (await callApi(path, init)).json();
}

/** For a POST that only reads, such as a preview. */
export function previewApi<Value>(path: string, body: unknown): Promise<Value> {
  return readApi<Value>(path, { method: "POST", body: JSON.stringify(body) });
}

export function apiQuery<Value>(path: string): UseQueryOptions<Value, Error, Value, string[]> {
  return queryOptions({ queryKey: [path], queryFn: ({ signal }) => readApi<Value>(path, { signal }) });
}

export function useApi<Value>(path: string): { data: Value | undefined; error: Error | null } {
  return useQuery(apiQuery<Value>(path));
}

export interface List<Item> {
  items: Item[] | undefined;
  error: Error | null;
  /** Null on the last page. */
  loadMore: (() => void) | null;
  loadingMore: boolean;
}

export function wholeList<Item>(items: Item[]): List<Item> {
  return { items, error: null, loadMore: null, loadingMore: false };
}

/** `keepWhileLoading` leaves the old rows up while a new filter's are fetched. */
export function useList<Item>(
  path: string,
  { keepWhileLoading, pollMs }: { keepWhileLoading?: boolean; pollMs?: number } = {},
): List<Item> {
  const query = useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam, signal }) =>
      readApi<Page<Item>>(pageParam ? `${path}${path.includes("?") ? "&" : "?"}cursor=${pageParam}` : path, {
        signal,
      }),
    refetchInterval: pollMs,
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepWhileLoading ? keepPreviousData : undefined,
  });
  return {
    items: query.data?.pages.flatMap((page) => page.items),
    error: query.error,
    loadMore: query.hasNextPage ? () => void query.fetchNextPage() : null,
    loadingMore: query.isFetchingNextPage,
  };
}

/** The layout prefetches this, and the event stream keeps it fresh. */
function useAlwaysThere<Value>(path: string): Value {
  return useSuspenseQuery({ queryKey: [path], queryFn: () => readApi<Value>(path), staleTime: Infinity })
    .data;
}

export function useMe(): Me {
  return useAlwaysThere("/me");
}

export function useCompany(): CompanyView {
  return useAlwaysThere("/company");
}

/** The company's calendar date. */
export function useToday(): string {
  return new Intl.DateTimeFormat("sv", { timeZone: useCompany().timeZone }).format();
}

export function useCurrency(): Currency {
  const { currency, currencyDigits } = useCompany();
  return { code: currency, digits: currencyDigits };
}

import { keepPreviousData, useInfiniteQuery, useQuery, useSuspenseQuery } from "@tanstack/react-query";
import type { Previews, Reads } from "@/app/api/v1/_operations";
import type { Me } from "@/lib/auth/get-me";
import type { Currency } from "@/lib/money/amount";
import type { CompanyView } from "@/lib/org/company/schema";
import type { Page } from "@/lib/platform/paging";
import { type Failure, Problem } from "@/lib/platform/problem";
import { type ItemOf, keyOf, type ListName, type Params, type QueryKey, type ReadName } from "./query-keys";

/** Screens read through the public API, with the session cookie. */
export async function callApi(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, init);
  if (response.ok) return response;
  const { code, detail, errors, requestId }: Failure = await response.json();
  throw new Problem(code, detail, errors, requestId);
}

function addressOf(name: string, { id = "", ...params }: Params): string {
  const query = new URLSearchParams(keyOf(name as ReadName, params)[1]);
  return name.replace("{id}", encodeURIComponent(id)) + (query.size > 0 ? `?${query}` : "");
}

export async function readApi<Name extends ReadName>(
  name: Name,
  params: Params = {},
  signal?: AbortSignal,
): Promise<Reads[Name]> {
  return (await callApi(addressOf(name, params), { signal })).json();
}

/** For a POST that only reads. */
export async function previewApi<Name extends keyof Previews>(
  name: Name,
  body: unknown,
  { id = "", signal }: { id?: string; signal?: AbortSignal } = {},
): Promise<Previews[Name]> {
  return (
    await callApi(addressOf(name, { id }), { method: "POST", body: JSON.stringify(body), signal })
  ).json();
}

export function apiQuery<Name extends ReadName>(
  name: Name,
  params?: Params,
): { queryKey: QueryKey; queryFn(context: { signal: AbortSignal }): Promise<Reads[Name]> } {
  return { queryKey: keyOf(name, params), queryFn: ({ signal }) => readApi(name, params, signal) };
}

export function useApi<Name extends ReadName>(
  name: Name,
  params?: Params,
): { data: Reads[Name] | undefined; error: Error | null } {
  return useQuery(apiQuery(name, params));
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
export function useList<Name extends ListName>(
  name: Name,
  params: Params = {},
  {
    keepWhileLoading,
    pollMs,
    enabled,
  }: { keepWhileLoading?: boolean; pollMs?: number; enabled?: boolean } = {},
): List<ItemOf<Name>> {
  const query = useInfiniteQuery({
    queryKey: keyOf(name, params, "pages"),
    queryFn: ({ pageParam, signal }) =>
      readApi(name, { ...params, cursor: pageParam ?? "" }, signal) as Promise<unknown> as Promise<
        Page<ItemOf<Name>>
      >,
    refetchInterval: pollMs,
    enabled,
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
function useAlwaysThere<Name extends ReadName>(name: Name): Reads[Name] {
  return useSuspenseQuery({ queryKey: keyOf(name), queryFn: () => readApi(name), staleTime: Infinity }).data;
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

import type { Query, QueryClient } from "@tanstack/react-query";
import { isLongListOfRequests, patchList } from "./patch-list";
import type { QueryKey, ReadName } from "./query-keys";

/** Reads that a request changes only for those who have a part in it. */
// biome-ignore format: a list of names
const OWN: ReadName[] = ["/inbox", "/interrupts",  "/requests", "/pre-approvals", "/drafts", "/unfiled", "/statements", "/notifications", "/me/payment"];
/** Reads that any request can change. */
// biome-ignore format: a list of names
const COMPANY: ReadName[] = [
  "/inbox/counts", "/interrupts", "/requests", "/budgets", "/payables", "/payouts", "/reports", "/reports/outstanding", "/journal",
  "/journal/batches",
  "/journal/closing", "/journal/entries", "/journal/accruals", "/reports/breakdown", "/reports/lines", "/reports/lines/total",
  "/balances", "/balances/{id}", "/balances/{id}/entries", "/budgets/{id}/periods", "/first-steps",
  "/cards", "/cards/statements", "/cards/statements/{id}", "/cards/statements/{id}/rows",
];

/** Reads again what shows these requests or, given none, everything. An onlooker's own lists are left alone. */
export async function refresh(client: QueryClient, requestIds?: string[], involved = true): Promise<void> {
  const isAboutOne = ({ queryKey }: Query): boolean =>
    requestIds?.includes((queryKey as QueryKey)[1].id ?? "") ?? false;
  const predicate = (query: Query): boolean => {
    const [name, { mine }] = query.queryKey as QueryKey;
    return (
      !requestIds ||
      (involved && OWN.includes(name)) ||
      (COMPANY.includes(name) && mine !== "true") ||
      isAboutOne(query)
    );
  };
  // What is out of view would otherwise come back as it was, and could be answered so.
  client.removeQueries({ type: "inactive", predicate: isAboutOne });
  const long = requestIds ? client.getQueryCache().findAll({ predicate }).filter(isLongListOfRequests) : [];
  const patches = long.map((query) => patchList(client, query, requestIds ?? []));
  const others = { predicate: (query: Query): boolean => predicate(query) && !long.includes(query) };
  // A read that is under way may have started before the change.
  await client.cancelQueries(others);
  await Promise.all([client.invalidateQueries(others), ...patches]);
}

import type { Query, QueryClient } from "@tanstack/react-query";

const LISTS_OF_REQUESTS =
  /^\/(inbox|requests\?|budgets|pre-approvals|drafts|card-lines|notifications|payables|payouts$|reports|journal)/;

/** Reads again what shows these requests or, given none, everything. */
export async function refresh(client: QueryClient, requestIds?: string[]): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => {
    const path = String(queryKey[0]);
    return !requestIds || LISTS_OF_REQUESTS.test(path) || requestIds.some((id) => path.includes(id));
  };
  // A read that is under way may have started before the change.
  await client.cancelQueries({ predicate });
  await client.invalidateQueries({ predicate });
}

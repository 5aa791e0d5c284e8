import type { Query, QueryClient } from "@tanstack/react-query";

const OWN_LISTS = /^\/(inbox|requests\?|pre-approvals|drafts|card-lines|notifications)/;
const COMPANY_LISTS =
  /^\/(inbox\/counts|requests\?(?!mine=true)|budgets|payables|payouts$|reports|journal|first-steps)/;

/** Reads again what shows these requests or, given none, everything. An onlooker's own lists are left alone. */
export async function refresh(client: QueryClient, requestIds?: string[], involved = true): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => {
    const path = String(queryKey[0]);
    return (
      !requestIds ||
      (involved && OWN_LISTS.test(path)) ||
      COMPANY_LISTS.test(path) ||
      requestIds.some((id) => path.includes(id))
    );
  };
  // What is out of view would otherwise come back as it was, and could be answered so.
  client.removeQueries({
    type: "inactive",
    predicate: ({ queryKey }) => requestIds?.some((id) => String(queryKey[0]).includes(id)) ?? false,
  });
  // A read that is under way may have started before the change.
  await client.cancelQueries({ predicate });
  await client.invalidateQueries({ predicate });
}

import { owedFor } from "@/lib/expenses/model/record";
import { pageSizeOf } from "@/lib/expenses/store/read-requests";
import { say } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { assessRequests } from "./assess-requests";
import { bankWarningsFor } from "./bank-warnings";
import { requirePayer, whyNotPayer } from "./permissions";
import { MAX_PAYOUT_REQUESTS, type Payables } from "./schema";
import { MOST_PAYABLE_LINES, selectPayables } from "./store";

/** Approved claims that are owed and in no payout, as many as one payout can hold. */
export async function listPayables(caller: Person): Promise<Payables> {
  requirePayer(caller);
  const requests = await selectPayables();
  const scope = { actor: caller, directory: await loadDirectory() };
  const most = pageSizeOf(requests, MAX_PAYOUT_REQUESTS, MOST_PAYABLE_LINES);
  const assessed = await assessRequests(scope, requests.slice(0, most));
  const warningsOf = await bankWarningsFor(caller, assessed);
  return {
    more: requests.length > most,
    debts: [...new Map(assessed.map(({ person, debt }) => [person.email, debt]))].flatMap(([person, debt]) =>
      debt === 0 ? [] : { person, amount: toMoney(debt, scope.directory.currency) },
    ),
    requests: assessed.map(({ request, person, currency, amount, account, flags, obstacle, revision }) => ({
      revision,
      id: request.id,
      number: request.number,
      title: request.title,
      person: person.email,
      personName: person.name,
      currency: currency.code,
      converted: toMoney(owedFor(request), scope.directory.currency),
      amount: obstacle ? null : toMoney(amount, currency),
      bank: account?.hint ?? null,
      flags: [...flags.map(say), ...warningsOf(person.id).flags],
      csvOnlyBecause: warningsOf(person.id).csvOnlyBecause,
      obstacle: whyNotPayer(scope, request) ?? obstacle,
    })),
  };
}

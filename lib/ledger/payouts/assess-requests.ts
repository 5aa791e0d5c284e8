import { ratesFor } from "@/lib/expenses/facts/convert-lines";
import { businessOf } from "@/lib/expenses/graph/state";
import { owedFor, type RequestRecord, repaidLines } from "@/lib/expenses/model/record";
import { awaitsCorrection } from "@/lib/expenses/rates/rate-changes";
import { type Phrase, phrase, t } from "@/lib/language";
import { type Currency, toMoney, totalOf } from "@/lib/money/amount";
import { convertBack, proportion } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import type { Scope } from "@/lib/org/company/command";
import { type Person, personOf } from "@/lib/org/company/directory";
import { isOnlyPayer } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import type { BankAccount } from "@/prisma/generated/client";
import { selectDebts } from "./balance-store";
import { type Recheck, selectEarlierPayouts } from "./store";

export const NEW_DETAILS = phrase("New bank details");

/** What paying a request would mean. */
export interface Assessment {
  request: RequestRecord;
  person: Person;
  currency: Currency;
  /** In that currency, and zero where there is an obstacle. */
  amount: number;
  /** What its requester owes the company, in the company's currency. */
  debt: number;
  account: BankAccount | undefined;
  flags: Phrase[];
  obstacle: string | null;
  /** Changes whenever what would be paid, or where to, does. */
  revision: string;
}

/** Warns that something has proved wrong since the request was put in a payout. */
export function recheckFlag({ number, recheckDue }: Recheck): Phrase | undefined {
  if (!recheckDue) return undefined;
  return recheckDue.type === "rate_corrected"
    ? phrase("#{number} uses an exchange rate that has since been corrected", { number })
    : phrase("#{number} may have been paid by a company card", { number });
}

/** Warnings for requests that a bank may already have seen. */
async function earlierPayouts(requests: RequestRecord[]): Promise<Map<string, Phrase>> {
  const rows = await selectEarlierPayouts(requests);
  return new Map(
    rows.map(({ requestId, number, status }) => [
      requestId,
      status === "paid"
        ? phrase("came back from the bank in payout {number}", { number })
        : phrase("was in payout {number}, which was downloaded and then cancelled", { number }),
    ]),
  );
}

/** A line in the person's own currency is repaid exactly. Others go through the company's, at the rate for their date. */
export async function assessRequests({ directory }: Scope, requests: RequestRecord[]): Promise<Assessment[]> {
  const home = directory.currency;
  const currencyFor = ({ requesterId }: RequestRecord): Currency =>
    currencyOf(personOf(directory, requesterId).payoutCurrency ?? home.code);
  const rateOf = await ratesFor(
    requests.flatMap((request) => {
      const { code } = currencyFor(request);
      return code === home.code
        ? []
        : repaidLines(request).map(({ date }) => ({ currency: code, date, rate: null }));
    }),
  );
  const accounts = await db().bankAccount.findMany({
    where: { personId: { in: [...new Set(requests.map(({ requesterId }) => requesterId))] } },
  });
  const accountOf = new Map(accounts.map((account) => [account.personId, account]));
  const debts = await selectDebts([...new Set(requests.map(({ requesterId }) => requesterId))]);
  const earlier = await earlierPayouts(requests);
  const isAtWrongRate = await awaitsCorrection();

  return requests.map((request) => {
    const person = personOf(directory, request.requesterId);
    const currency = currencyFor(request);
    const account = accountOf.get(person.id);
    const debt = debts.get(person.id) ?? 0;
    let obstacle = isAtWrongRate(request)
      ? t("Its exchange rate is being corrected. Try again in a few minutes.")
      : null;
    let amount = 0;
    for (const line of repaidLines(request)) {
      if (line.currency === currency.code || currency.code === home.code) {
        amount += line.currency === currency.code ? businessOf(line) : line.converted;
        continue;
      }
      const found = rateOf({ currency: currency.code, date: line.date, rate: null });
      if (!found)
        obstacle = t("It is reimbursed in {code}, which has no rate for {date}.", {
          code: currency.code,
          date: line.date,
        });
      else if (found.setById === person.id && !isOnlyPayer(directory, person))
        obstacle = t("The requester set the {code} rate for {date}. Someone else must set it.", {
          code: currency.code,
          date: line.date,
        });
      else amount += convertBack(line.converted, home, found.rate, currency);
    }
    if (request.paidByHand !== 0)
      amount = proportion(amount, owedFor(request), totalOf(repaidLines(request)));
    if (amount <= 0) obstacle ??= t("It comes to zero in {code}.", { code: currency.code });
    const history = earlier.get(request.id);
    const flags = [
      account?.unproven && NEW_DETAILS,
      !person.active && phrase("Has left the company"),
      request.paidByHand > 0 &&
        phrase("#{number} is less the {amount} that was paid by hand", {
          number: request.number,
          amount: toMoney(request.paidByHand, home),
        }),
      history && phrase("#{number} {history}", { number: request.number, history }),
      recheckFlag(request),
    ];
    return {
      request,
      person,
      currency,
      debt,
      account,
      obstacle,
      amount: obstacle ? 0 : amount,
      revision: sha256(
        JSON.stringify([
          request.version,
          request.paidByHand,
          request.recheckDue,
          amount,
          debt,
          currency.code,
          account?.changedAt,
          history,
        ]),
      ).slice(0, 12),
      flags: flags.filter((flag) => typeof flag === "object"),
    };
  });
}

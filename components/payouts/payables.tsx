import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { createPayoutAction } from "@/app/(dashboard)/payouts/actions";
import { currentLocale, formatMoney, t } from "@/lib/language";
import type { Payables as AllPayables } from "@/lib/ledger/payouts/schema";
import { type Money, toMinor } from "@/lib/money/amount";
import { useApi } from "../data/api";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { LongList } from "../ui/long-list";
import { Section } from "../ui/page";
import { Pending } from "../ui/rows";
import { SelectionBar, Tick, useSelection } from "../ui/selection";
import { Amount } from "../ui/values";
import { Deductions } from "./deductions";
import { type NetPayment, netPayments, netTotal, type Payable } from "./net-payments";
import { PayoutFields } from "./payout-fields";
import { Flags } from "./payout-status";

/** The requests as they were when Pay was pressed, whatever is approved meanwhile. */
type Chosen = { requests: Payable[]; payments: NetPayment[]; total: Money };

function PayoutDialog({ requests, payments, total, onClose }: Chosen & { onClose(): void }): ReactNode {
  const router = useRouter();
  // Confirming again after a lost answer then opens the payout that was made.
  const [key] = useState(() => uuid());
  const csvReasons = new Set(payments.flatMap(({ csvOnlyBecause }) => csvOnlyBecause ?? []));
  if (toMinor(total) === 0)
    csvReasons.add(t("Deductions cover all of it, so there is nothing for the bank to pay."));
  const warnings = requests.flatMap(({ flags, personName }) => flags.map((flag) => `${personName}: ${flag}`));
  return (
    <FormDialog
      title={t("Pay {amount}", { amount: formatMoney(total, currentLocale()) })}
      description={t(
        "{count, plural, one {# request} other {# requests}}, to {people, plural, one {# person} other {# people}}. Next you download the file for your bank.",
        { count: requests.length, people: payments.length },
      )}
      confirm={t("Make the payout")}
      submit={(values) =>
        createPayoutAction(
          {
            ...values,
            requestIds: requests.map(({ id }) => id),
            revisions: Object.fromEntries(requests.map(({ id, revision }) => [id, revision])),
          },
          key,
        )
      }
      onDone={({ id }) => router.push(`/payouts/${id}`)}
      onClose={onClose}
    >
      <Flags flags={[...new Set(warnings)]} />
      <Deductions payments={payments} />
      <PayoutFields currency={total.currency} csvReasons={[...csvReasons]} />
    </FormDialog>
  );
}

function InCurrency({
  currency,
  requests,
  debts,
}: { currency: string } & Omit<AllPayables, "more">): ReactNode {
  const payable = requests.filter(({ obstacle }) => !obstacle);
  const selection = useSelection(payable);
  const [paying, setPaying] = useState<Chosen | null>(null);
  const payments = netPayments(selection.items, debts);
  const total = netTotal(payments);
  return (
    <Section title={t("To pay in {currency}", { currency })}>
      <SelectionBar selection={selection}>
        <Button
          variant="primary"
          disabled={!total}
          onClick={() => total && setPaying({ requests: selection.items, payments, total })}
        >
          {t("Pay")} {total && <Amount money={total} />}
        </Button>
      </SelectionBar>
      <LongList fullHeight items={requests} label={t("Owed in {currency}", { currency })}>
        {(request) => (
          <li key={request.id} className="flex items-center gap-3 pr-4">
            <Tick
              selection={selection}
              item={request}
              label={request.title}
              disabled={request.obstacle !== null}
            >
              <span className="grid min-w-0 grid-cols-1 gap-0.5">
                <span className="flex flex-wrap gap-x-2">
                  <span className="truncate font-medium">{request.personName}</span>{" "}
                  <span className="text-soft">{request.bank ?? t("No bank details")}</span>
                </span>
                <span className="truncate text-[13px] text-soft">
                  #{request.number} {request.title}
                </span>
                {request.obstacle && <span className="text-[13px] text-warn">{request.obstacle}</span>}
                <Flags flags={request.flags} />
              </span>
            </Tick>
            {request.amount && <Amount money={request.amount} className="font-medium" />}
          </li>
        )}
      </LongList>
      <div className="mt-3 empty:hidden">
        <Deductions payments={total ? payments : netPayments(payable, debts)} />
      </div>
      {paying && <PayoutDialog {...paying} onClose={() => setPaying(null)} />}
    </Section>
  );
}

/** What is approved and owed, by the currency that each person is repaid in. */
export function Payables(): ReactNode {
  const { data, error } = useApi("/payables");
  if (!data) return <Pending error={error} />;
  if (data.requests.length === 0)
    return <p className="panel px-4 py-3 text-soft">{t("Nothing is owed. Approved claims appear here.")}</p>;
  return (
    <>
      {[...new Set(data.requests.map(({ currency }) => currency))].map((currency) => (
        <InCurrency
          key={currency}
          currency={currency}
          debts={data.debts}
          requests={data.requests.filter((request) => request.currency === currency)}
        />
      ))}
      {data.more && (
        <p className="text-soft">
          {t("These are the oldest {count, number}. More appear once they are in a payout.", {
            count: data.requests.length,
          })}
        </p>
      )}
    </>
  );
}

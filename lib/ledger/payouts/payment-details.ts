import type { z } from "zod";
import { phrase } from "@/lib/language";
import { notificationFor, notify } from "@/lib/notifications/notify";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeOwn } from "@/lib/org/company/change-company";
import { command, type Scope } from "@/lib/org/company/command";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { seal, unseal } from "@/lib/platform/sealed";
import { announcePersonalChange } from "@/lib/platform/services/live";
import type { BankAccount } from "@/prisma/generated/client";
import { type BankDetails, endingOf, maskBankDetails, type PayerAccounts } from "./bank-details";
import { requirePayer } from "./permissions";
import { selectReturnedAccounts } from "./returns-store";
import { type PaymentDetails, payerAccountsChangeSchema, type paymentDetailsChangeSchema } from "./schema";
import { outdatedPayments } from "./store";

/** Null if there are none, or if they were encrypted under another `APP_SECRET`. */
export function readBankDetails(
  personId: string,
  account?: Pick<BankAccount, "sealed"> | null,
): BankDetails | null {
  try {
    return account ? unseal<BankDetails>(personId, account.sealed) : null;
  } catch {
    return null;
  }
}

export async function getPaymentDetails({ id }: Person): Promise<PaymentDetails> {
  const { people, currency } = await loadDirectory();
  const account = await db().bankAccount.findFirst({ where: { personId: id }, select: { hint: true } });
  return {
    currency: people.get(id)?.payoutCurrency ?? currency.code,
    bank: account?.hint ?? null,
    returned: (await selectReturnedAccounts([id])).has(id),
  };
}

/** Tells the person, in case it was not their doing, and finance, who may be about to pay the old account. */
async function tellOfBankChange({ actor, directory }: Scope, hint: string): Promise<void> {
  const outdated = await outdatedPayments({ personId: actor.id });
  const news = { requestId: null, actorId: actor.id, detail: hint, total: null };
  const kind = outdated.length > 0 ? "payout_outdated" : "payee_changed";
  const finance = directory.roleHolders.finance.filter((id) => id !== actor.id);
  const told = [
    notificationFor(actor, { ...news, kind: "bank_changed" }),
    ...finance.map((id) => notificationFor(personOf(directory, id), { ...news, kind })),
  ];
  await notify(directory, told);
  // Refreshes finance's open screens: their notifications, what is owed, and these payouts.
  for (const id of [actor.id, ...outdated.map(({ payoutId }) => payoutId)])
    await announcePersonalChange(id, [actor.id, ...finance]);
}

/** Call `setPaymentDetails`, which first makes sure that it is the person themselves. */
export async function storePaymentDetails(
  caller: Person,
  { currency, bank, seen }: z.output<typeof paymentDetailsChangeSchema>,
): Promise<PaymentDetails> {
  await changeOwn(caller, async ({ actor, directory }) => {
    const personId = actor.id;
    const before = await db().bankAccount.findFirst({ where: { personId } });
    const was = { "payout currency": actor.payoutCurrency ?? directory.currency.code };
    requireAsSeen(seen, { currency: was["payout currency"], bank: before?.hint ?? null });
    const changes = changesBetween(was, { "payout currency": currency ?? was["payout currency"] });
    if (currency)
      await db().person.update({
        where: { id: personId },
        data: { payoutCurrency: currency === directory.currency.code ? null : currency },
      });
    // The same details typed again are no change, and must not hide that a payment to them came back.
    const isSame = bank && JSON.stringify(bank) === JSON.stringify(readBankDetails(personId, before));
    if (bank !== undefined && !isSame) {
      const hint = bank ? maskBankDetails(bank) : "none";
      await db().bankAccount.deleteMany({ where: { personId } });
      if (bank)
        await db().bankAccount.create({
          data: { personId, hint, sealed: seal(personId, bank), changedAt: now(), unproven: true },
        });
      changes.push({ field: "bank account", before: before?.hint ?? "none", after: hint });
      await tellOfBankChange({ actor, directory }, hint);
    }
    if (changes.length > 0)
      await recordActivity("person_changed", personId, { subject: actor.name, changes });
  });
  return getPaymentDetails(caller);
}

export async function getPayerAccounts(caller: Person): Promise<PayerAccounts> {
  requirePayer(caller);
  const { payerAccounts } = await db().company.findFirstOrThrow({ select: { payerAccounts: true } });
  return (payerAccounts as PayerAccounts | null) ?? { sepa: null, nacha: null };
}

export function setPayerAccounts(caller: Person, input: unknown): Promise<PayerAccounts> {
  return command(caller, async ({ actor }) => {
    await lockNames(["payer accounts"]);
    const before = await getPayerAccounts(actor);
    const { seen, ...payerAccounts } = parseInput(payerAccountsChangeSchema, input);
    requireAsSeen(seen, before);
    const summary = ({ sepa, nacha }: PayerAccounts): Record<string, string | null> => ({
      SEPA: sepa && maskBankDetails({ kind: "iban", holder: sepa.name, iban: sepa.iban }),
      "account holder": sepa?.name ?? null,
      BIC: sepa?.bic ?? null,
      address: sepa && [sepa.street, sepa.postCode, sepa.town, sepa.country].filter(Boolean).join(", "),
      NACHA: nacha && `${nacha.bankName}, ${nacha.companyId}`,
      "company name": nacha?.companyName ?? null,
      "routing number": nacha?.routingNumber ?? null,
      "immediate origin": nacha?.immediateOrigin ?? null,
      "balanced NACHA file":
        nacha?.balanced && nacha.accountNumber ? `•• ${endingOf(nacha.accountNumber)}` : null,
    });
    await db().company.updateMany({ data: { payerAccounts } });
    await recordActivity("list_changed", actor.id, {
      subject: phrase("the company's bank accounts"),
      changes: changesBetween(summary(before), summary(payerAccounts)),
    });
    return payerAccounts;
  });
}

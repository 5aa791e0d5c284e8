import { expect, test } from "vitest";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { correctPayment, returnPayment } from "@/lib/ledger/payouts/adjust-payment";
import { getBalance, recordAdvance } from "@/lib/ledger/payouts/balances";
import {
  cancelPayout,
  downloadPayout,
  markPayoutPaid,
  unmarkPayoutPaid,
} from "@/lib/ledger/payouts/close-payout";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { storePaymentDetails } from "@/lib/ledger/payouts/payment-details";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { today } from "@/lib/platform/clock";
import { statusOf, useCompany } from "../policy/support";
import { charge, claiming } from "../support/cards";
import { line, submit } from "../support/company";
import { rowsOf } from "../support/files";
import { accountsOf, cents, gather, payOut } from "./support";

const people = useCompany();
const spend = (...lines) => submit(people.employee, lines);
const advance = (amount, key = undefined) =>
  recordAdvance(people.finance, people.employee.email, { amount, reason: "For a trip" }, key);
const balance = async () => (await getBalance(people.employee, people.employee.email)).balance.amount;
const paid = async (request) => {
  const { amount, deduction } = await payOut(people.finance, request);
  return [amount.amount, deduction.amount];
};

test("personal card spending and refunds net off the next payouts, and what is left carries over", async () => {
  await spend(claiming(await charge(people.employee, "company", "Hotel", "200.00"), { personal: "50.00" }));
  await spend("-30");
  expect(await balance()).toBe("-80.00");
  expect([await paid(await spend("60")), await balance()]).toEqual([["0.00", "60.00"], "-20.00"]);
  expect([await paid(await spend("70")), await balance()]).toEqual([["50.00", "20.00"], "0.00"]);
  expect(await accountsOf(people.finance)).toEqual({ 6000: 25_000, 2200: -20_000, 1000: -5000 });
});

test("the notice of a payment says what was taken off, and only then", async () => {
  await advance("40");
  await paid(await spend("100"));
  await paid(await spend("30"));
  const { items } = await listNotifications(people.employee, {});
  expect(items.filter(({ kind }) => kind === "paid").map(({ detail }) => detail)).toEqual([
    null,
    "In this payout you get $60.00: $100.00 of claims, less $40.00 that you owed the company.",
  ]);
});

test("the personal part of a bill is not repaid", async () => {
  expect(await paid(await spend(line("100", { personal: "30" })))).toEqual(["70.00", "0.00"]);
  expect(await accountsOf(people.finance)).toEqual({ 6000: 7000, 1000: -7000 });
});

test("of two payouts at once one reserves the debt, until it is cancelled", async () => {
  const { finance, treasury } = people;
  await advance("40");
  const [one, other] = [await spend("100"), await spend("100")];
  const payouts = await Promise.all([gather(finance, one), gather(treasury, other)]);
  expect(payouts.map(({ total }) => cents(total)).sort((a, b) => a - b)).toEqual([6000, 10_000]);
  await expect(advance("-1")).rejects.toThrow("owe only $0.00");
  for (const { id } of payouts) await cancelPayout(finance, id, {});
  expect(await rowsOf(await downloadPayout(finance, (await gather(finance, one, other)).id))).toMatchObject([
    { Amount: "160.00" },
  ]);
});

test("a return or a mark that is taken back brings back the debt, which is taken off once", async () => {
  const { finance } = people;
  await advance("40");
  const request = await spend("100");
  await returnPayment(finance, (await payOut(finance, request)).id, { reason: "Account closed" });
  const unpaid = { 6000: 10_000, 2100: -10_000, 1450: 4000, 1000: -4000 };
  expect(await accountsOf(finance)).toEqual(unpaid);

  const { id } = await markPayoutPaid(finance, (await gather(finance, request)).id);
  await unmarkPayoutPaid(finance, id, { reason: "Wrong payout" });
  expect(await statusOf(() => unmarkPayoutPaid(finance, id, { reason: "Again" }))).toBe(409);
  expect([await accountsOf(finance), (await listPayables(finance)).requests]).toEqual([unpaid, []]);
  await markPayoutPaid(finance, id);
  expect(await accountsOf(finance)).toEqual({ 6000: 10_000, 1000: -10_000 });
});

test("what was paid by hand beyond a returned payment is a payment on account", async () => {
  const { id } = await payOut(people.finance, await spend("100"));
  await correctPayment(people.finance, id, { amount: "130", reason: "Wired by hand" });
  await returnPayment(people.finance, id, { reason: "Account closed" });
  expect([await balance(), await paid(await spend("50"))]).toEqual(["-30.00", ["20.00", "30.00"]]);
});

test("a change of currency escapes no debt", async () => {
  await setRate(people.finance, { date: today("UTC"), currency: "EUR", rate: "1.25" });
  await advance("25");
  await storePaymentDetails(people.employee, { currency: "EUR" });
  expect([await paid(await spend("100")), await balance()]).toEqual([["60.00", "20.00"], "0.00"]);
});

test("an advance is recorded once, never by its receiver, and is theirs alone to see", async () => {
  const { employee, colleague, finance } = people;
  await Promise.all([advance("40", "once"), advance("40", "once")]);
  const refused = [
    () => advance("40"),
    () => recordAdvance(finance, finance.email, { amount: "1", reason: "Mine" }),
    () => getBalance(colleague, employee.email),
  ];
  expect([await Promise.all(refused.map(statusOf)), await balance()]).toEqual([[409, 403, 403], "-40.00"]);
});

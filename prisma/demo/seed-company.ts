import { acceptInvitation } from "@/lib/auth/accept-invitation";
import { demoPassword } from "@/lib/auth/demo-password";
import { setPaymentDetails } from "@/lib/auth/set-payment-details";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { decideRequest } from "@/lib/expenses/commands/decide-request";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import type { RequestView } from "@/lib/expenses/queries/view-schema";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { uploadReceipt } from "@/lib/expenses/receipts/upload-receipt";
import { createBatch } from "@/lib/ledger/journal/batches";
import { recordAdvance } from "@/lib/ledger/payouts/balances";
import { markPayoutPaid } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { setPayerAccounts } from "@/lib/ledger/payouts/payment-details";
import { setUpCompany, setupToken } from "@/lib/ops/company/set-up-company";
import { saveAllowance } from "@/lib/org/company/allowances";
import type { Person } from "@/lib/org/company/directory";
import { saveCategory } from "@/lib/org/company/lists";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { saveTaxCode } from "@/lib/org/company/tax-codes";
import { findPerson } from "@/lib/org/people/find-person";
import { invitePerson } from "@/lib/org/people/invite-person";
import { updatePerson } from "@/lib/org/people/update-person";
import { addMonths, atTime, daysFromNow, lastDayOf, today } from "@/lib/platform/clock";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { HISTORY_DAYS, makeHistory } from "./history";
import { addressOf, DEMO_PEOPLE } from "./people";
import { printReceipt } from "./print-receipt";
import { seedAgent } from "./seed-agent";
import { seedCards } from "./seed-cards";
import { type Line, STORIES, type Story } from "./stories";

const TIME_ZONE = "America/New_York";
const FOUNDED_DAYS_AGO = HISTORY_DAYS + 10;
/** Who paid everyone, and how many days ago. Two take turns, since nobody may pay their own request. */
const PAYDAYS: [account: string, daysAgo: number][] = [
  ["treasury", 320],
  ["finance", 275],
  ["treasury", 230],
  ["finance", 185],
  ["treasury", 140],
  ["finance", 95],
  ["finance", 58],
  ["treasury", 28],
];
const CARDS_DAYS_AGO = 0.2;
const DAYS_TO_ANSWER = 0.27;

export async function demoPerson(account: string): Promise<Person> {
  return findPerson(await loadDirectory(), addressOf(account));
}

async function foundCompany(): Promise<void> {
  const password = demoPassword();
  const founder = DEMO_PEOPLE.find(({ account }) => account === "admin");
  const company = { companyName: "Fernhill Labs", currency: "USD", timeZone: TIME_ZONE, limit: "1000" };
  await setUpCompany(
    { ...company, token: setupToken(), name: founder?.name, email: addressOf("admin"), password },
    { isDemo: true },
  );
  const admin = await demoPerson("admin");
  for (const { account, manager, ...person } of DEMO_PEOPLE.filter((person) => person !== founder)) {
    const { link } = await invitePerson(admin, {
      ...person,
      email: addressOf(account),
      manager: manager && addressOf(manager),
    });
    await acceptInvitation({ token: link.split("/").at(-1), password });
  }
  await updatePerson(admin, admin.email, { manager: addressOf("director"), department: founder?.department });

  const manager = { approver: { kind: "manager" } };
  await publishPolicy(admin, {
    rules: [
      { conditions: [{ kind: "amount_over", amount: "1000" }], steps: [manager] },
      {
        conditions: [{ kind: "amount_over", amount: "10000" }],
        steps: [manager, { approver: { kind: "role", role: "finance" } }],
      },
    ],
  });
  for (const [index, { id, name }] of (await loadDirectory()).categories.entries()) {
    await saveCategory(admin, id, {
      name,
      accountCode: String(6100 + 10 * index),
      cap: name === "Entertainment" ? "1000" : null,
    });
  }
  await saveAllowance(admin, null, { name: "Own car", unit: "mile", rate: "0.70" });
  await saveAllowance(admin, null, { name: "Per diem", unit: "day", rate: "68" });
  const finance = await demoPerson("finance");
  // The routing number passes its checksum, and the accounts are invented.
  const routingNumber = "123456780";
  await setPayerAccounts(finance, {
    sepa: null,
    nacha: { companyName: "Fernhill Labs", companyId: "123456789", bankName: "Sample Bank", routingNumber },
  });
  for (const [index, account] of ["employee", "colleague", "priya", "jonas", "sofia"].entries()) {
    const person = await demoPerson(account);
    const bank = {
      kind: "us",
      holder: person.name,
      routingNumber,
      accountNumber: String(90_004_417 + 1309 * index),
      accountType: "checking",
    };
    await setPaymentDetails(person, { bank, password }, new Headers());
  }
  await saveTaxCode(finance, null, { name: "VAT 19% (Germany)", rate: "19", accountCode: "1410" });
  await saveTaxCode(finance, null, { name: "Sales tax 8%", rate: "8", reclaimable: false });
  await setBudget(finance, { category: "Training", period: "year", amount: "40000" });
  await setBudget(finance, { department: "Sales", category: "Lodging", period: "quarter", amount: "25000" });
}

async function toLine(
  account: string,
  date: string,
  isSpent: boolean,
  [merchant, category, amount, note, extras = {}]: Line,
): Promise<object> {
  const { rate, receipt = amount, currency = "USD", ...rest } = extras;
  if (rate) await setRate(await demoPerson("finance"), { date, currency, rate });
  const file =
    isSpent && receipt && (await printReceipt(merchant, category, date, { amount: receipt, currency }));
  const receiptIds = file ? [(await uploadReceipt(await demoPerson(account), { file })).id] : [];
  return { merchant, category, amount, currency, note, date, receiptIds, ...rest };
}

function cutLodging({ lines }: RequestView): object[] {
  return lines
    .filter(({ category }) => category === "Lodging")
    .map(({ id, amount }) => ({ id, amount: String(Math.round(Number(amount) * 0.8)) }));
}

async function play({ daysAgo, account, title, kind, lines, answers = [] }: Story): Promise<void> {
  const date = today(TIME_ZONE, daysFromNow(kind ? 30 : -daysAgo - 2));
  const inputs = await atTime(daysFromNow(-daysAgo), () =>
    Promise.all(lines.map((line) => toLine(account, date, !kind, line))),
  );
  const body = { kind, title, lines: inputs };
  let request = await atTime(daysFromNow(-daysAgo), async () =>
    submitRequest(await demoPerson(account), body),
  );
  for (const [index, [decider, type, comment]] of answers.entries()) {
    const { id, version, status } = request;
    // A small request was approved without anyone.
    if (status !== "pending") return;
    const cuts = type === "edit" ? cutLodging(request) : undefined;
    request = await atTime(daysFromNow((index + 1) * DAYS_TO_ANSWER - daysAgo), async () =>
      decideRequest(await demoPerson(decider), id, { type, comment, version, lines: cuts }),
    );
  }
}

async function pay(account: string): Promise<void> {
  const payer = await demoPerson(account);
  const requestIds = (await listPayables(payer)).requests
    .filter(({ obstacle }) => !obstacle)
    .map(({ id }) => id);
  await markPayoutPaid(payer, (await createPayout(payer, { format: "csv", requestIds })).id);
}

/** Makes the sample company through the same commands that people use. */
export async function seedCompany(): Promise<void> {
  await atTime(daysFromNow(-FOUNDED_DAYS_AGO), foundCompany);
  const steps = [
    ...PAYDAYS.map(([account, daysAgo]) => ({
      daysAgo,
      run: (): Promise<void> => atTime(daysFromNow(-daysAgo), () => pay(account)),
    })),
    ...[...makeHistory(), ...STORIES].map((story) => ({
      daysAgo: story.daysAgo,
      run: (): Promise<void> => play(story),
    })),
  ];
  for (const { run } of steps.toSorted((a, b) => b.daysAgo - a.daysAgo)) await run();
  await atTime(daysFromNow(-CARDS_DAYS_AGO), seedCards);
  await atTime(daysFromNow(-1), async () => {
    await recordAdvance(await demoPerson("treasury"), addressOf("jonas"), {
      amount: "250.00",
      reason: "Cash for taxis in Nairobi",
    });
  });
  await seedAgent(await demoPerson("employee"));
  // Last month stays open, for a visitor to close.
  await createBatch(await demoPerson("treasury"), {
    through: lastDayOf(addMonths(today(TIME_ZONE).slice(0, 7), -2)),
  });
}

import { describe, expect, test } from "vitest";
import { setPaymentDetails } from "@/lib/auth/set-payment-details";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { previewRoute } from "@/lib/expenses/queries/preview-route";
import { correctRate, deleteRate } from "@/lib/expenses/rates/correct-rate";
import { previewRate, previewRateChange } from "@/lib/expenses/rates/preview-rate";
import { finishInterruptedRateChanges } from "@/lib/expenses/rates/rate-changes";
import { setRate } from "@/lib/expenses/rates/set-rate";
import { returnPayment } from "@/lib/ledger/payouts/adjust-payment";
import { markPayoutPaid } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { listPayments } from "@/lib/ledger/payouts/read-payouts";
import { getReport } from "@/lib/ledger/reports/get-report";
import { removeAllowance, saveAllowance } from "@/lib/org/company/allowances";
import { saveDepartment } from "@/lib/org/company/lists";
import { atTime } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { refusal, reopen, resubmit, useCompany, withdraw } from "../policy/support";
import { answer, line, submit, waitingOn } from "../support/company";

const people = useCompany();
const DAY = "2026-03-10";
const ID = `JPY_${DAY}_daily`;
const yen = (amount = "15000", extra = {}) => line(amount, { currency: "JPY", date: DAY, ...extra });
const set = (rate, extra = {}) => setRate(people.finance, { currency: "JPY", date: DAY, rate, ...extra });
const now = ({ id }) => getRequest(people.finance, id);
const standing = async (request) => {
  const { status, total } = await now(request);
  return `${status} ${total.amount}`;
};

describe("resubmitting", () => {
  test("keeps the exchange rate of a line, and gives a line of another day that day's", async () => {
    const { employee, manager } = people;
    await set("0.0064");
    await set("0.0070", { date: "2026-03-11" });
    const { id, version } = await answer(
      manager,
      await submit(employee, yen("200000", { merchant: "Inn" })),
      "send_back",
    );
    await set("0.0068");
    const lines = [yen("190000", { merchant: "Inn" }), yen("1000", { date: "2026-03-11" })];
    expect((await previewRoute(employee, { requestId: id, lines })).total.amount).toBe("1223.00");
    expect(
      (await resubmitRequest(employee, id, { version, title: "Again", lines })).lines.map(({ rate }) => rate),
    ).toEqual(["0.0064", "0.0070"]);
  });

  test("keeps a mileage rate that has since been raised or removed, and a category that was archived", async () => {
    const { employee, manager, admin } = people;
    const car = await saveAllowance(admin, null, { name: "Car", unit: "km", rate: "0.50" });
    const journey = { allowance: "Car", merchant: "Tour", category: "Travel" };
    const again = async (request, quantity) =>
      resubmit(employee, await answer(manager, request, "send_back"), undefined, { ...journey, quantity });
    let request = await submit(employee, line(undefined, { ...journey, quantity: "2200" }));
    await saveAllowance(admin, car.id, { name: "Car", unit: "km", rate: "0.60" });
    request = await again(request, "2100");
    expect(request.total.amount).toBe("1050.00");

    await removeAllowance(admin, car.id);
    await db().category.updateMany({ where: { name: "Travel" }, data: { archived: true } });
    await saveDepartment(admin, null, { name: "Reloads the directory" });
    expect((await again(request, "2000")).total.amount).toBe("1000.00");
  });
});

test("a rate is previewed with what it would approve, and one far from the last known must be confirmed", async () => {
  await set("0.0064", { date: "2026-03-02" });
  const request = await submit(people.employee, yen());
  const preview = (rate) => previewRate(people.finance, { currency: "JPY", date: DAY, rate });
  await expect(set("0.064")).rejects.toMatchObject(
    refusal("rate", expect.stringContaining("far from 0.0064")),
  );
  expect(await preview("0.064")).toMatchObject({
    isFar: true,
    lastKnown: { rate: "0.0064" },
    requests: [{ after: { amount: "960.00" }, outcome: "approved" }],
  });
  expect(await preview("0.07")).toMatchObject({ requests: [{ outcome: "reviewed" }] });
  expect((await preview("0.0066")).isFar).toBe(false);
  expect(await standing(request)).toBe("pending 0.00");
  await set("0.064", { confirmed: true });
  expect(await standing(request)).toBe("approved 960.00");
});

test("correcting a rate converts again whatever is unpaid, and sends it to a person", async () => {
  const { employee, manager, finance, treasury } = people;
  await setBudget(finance, { department: "Sales", period: "year", amount: "100000" });
  await set("0.064");
  await set("0.064", { date: "2026-03-11" });
  const large = () => submit(employee, yen("20000"));
  const [automatic, pending, paid] = [
    await submit(employee, yen()),
    await large(),
    await submit(employee, yen()),
  ];
  const [sentBack, rejected] = [
    await answer(manager, await large(), "send_back"),
    await answer(manager, await large(), "reject"),
  ];
  const otherDay = await submit(employee, yen("15000", { date: "2026-03-11" }));
  const payout = await createPayout(treasury, { format: "csv", requestIds: [paid.id] });
  const correct = () => correctRate(finance, ID, { rate: "0.0064", confirmed: true });
  await expect(correct()).rejects.toThrow("open payout");
  await markPayoutPaid(treasury, payout.id);

  expect(
    (await previewRateChange(finance, ID, { rate: "0.0064" })).requests.map(
      ({ after, outcome }) => `${outcome} ${after.amount}`,
    ),
  ).toEqual(["reviewed 96.00", "reviewed 128.00", "unchanged 960.00", "sent_back 128.00"]);
  expect(await correct()).toEqual({ repriced: 3, unchanged: [paid.number] });
  expect(await Promise.all([automatic, pending, paid, sentBack, otherDay].map(standing))).toEqual([
    "pending 96.00",
    "pending 128.00",
    "paid 960.00",
    "changes_requested 128.00",
    "approved 960.00",
  ]);
  await expect(answer(manager, pending)).rejects.toThrow("corrected the exchange rate");
  await expect(reopen(manager, rejected)).rejects.toMatchObject({ status: 409 });
  expect(
    (await resubmit(employee, await now(sentBack), "20000", { currency: "JPY", date: DAY })).total.amount,
  ).toBe("128.00");
  expect((await answer(manager, await now(automatic))).outcome).toBe("Approved by manager");

  expect((await getReport(finance, { from: "2026-03", to: "2026-03" })).spent.total.amount).toBe("2016.00");
  expect(await sql("SELECT amount FROM budget_use")).toEqual([{ amount: 227_200 }]);
  expect((await getWorkflow(finance, pending.id)).checkpoints.map(({ total }) => total.amount)).toEqual([
    "1280.00",
    "128.00",
  ]);
});

test("deleting a rate makes its requests wait for another, and then for a person", async () => {
  const { employee, finance } = people;
  await set("0.064");
  const request = await submit(employee, yen());
  expect((await previewRateChange(finance, ID, { rate: null })).requests).toMatchObject([
    { after: null, outcome: "needs_rate" },
  ]);
  await deleteRate(finance, ID);
  expect(waitingOn(await now(request))).toEqual(["finance", "treasury"]);
  await expect(deleteRate(finance, ID)).rejects.toMatchObject({ status: 404 });
  await set("0.0064");
  expect([await standing(request), waitingOn(await now(request))]).toEqual(["pending 96.00", ["manager"]]);
});

describe("a change of rates that is cut short", () => {
  /** As a server that stops would, once the change has committed and has reached the requests before this one. */
  async function stopAt({ id }, change) {
    await sql(`ALTER TABLE request ADD CONSTRAINT stop CHECK (id <> '${id}') NOT VALID`);
    await expect(change()).rejects.toThrow('"stop"');
    await sql("ALTER TABLE request DROP CONSTRAINT stop");
  }
  const minutesLater = () => atTime(new Date(Date.now() + 5 * 60_000), finishInterruptedRateChanges);

  test("lets nobody be paid at the wrong rate, and is finished by the timer", async () => {
    await set("0.064");
    const requests = [await submit(people.employee, yen()), await submit(people.colleague, yen("10000"))];
    await stopAt(requests[1], () => correctRate(people.finance, ID, { rate: "0.0064" }));
    expect(await Promise.all(requests.map(standing))).toEqual(["pending 96.00", "approved 640.00"]);
    await expect(
      createPayout(people.treasury, { format: "csv", requestIds: [requests[1].id] }),
    ).rejects.toThrow("being corrected");
    await minutesLater();
    expect(await Promise.all(requests.map(standing))).toEqual(["pending 96.00", "pending 64.00"]);
    expect((await now(requests[0])).version).toBe(requests[0].version + 1);
    expect(await db().rateChange.count()).toBe(0);
  });

  test("still reaches every request that waits for the rate", async () => {
    const requests = [await submit(people.employee, yen()), await submit(people.colleague, yen("10000"))];
    await stopAt(requests[1], () => set("0.0064"));
    expect(await Promise.all(requests.map(standing))).toEqual(["approved 96.00", "pending 0.00"]);
    await minutesLater();
    expect(await standing(requests[1])).toBe("approved 64.00");
  });
});

test("a request that a correction would make absurd keeps its rate, with a warning for whoever pays it", async () => {
  await set("0.0000001");
  const [small, large] = [
    await submit(people.employee, yen("100000")),
    await submit(people.colleague, yen("9000000000")),
  ];
  expect(await correctRate(people.finance, ID, { rate: "1000" })).toEqual({
    repriced: 1,
    unchanged: [large.number],
  });
  expect(await Promise.all([small, large].map(standing))).toEqual([
    "pending 100000000.00",
    "approved 900.00",
  ]);
  expect(JSON.stringify(await listPayables(people.treasury, {}))).toContain("has since been corrected");
});

describe("a wrong rate is not paid", () => {
  const payOut = ({ id }) => createPayout(people.treasury, { format: "csv", requestIds: [id] });

  test("a second time, after the bank returns a payment that was made before the correction", async () => {
    await set("0.064");
    const request = await submit(people.employee, yen());
    const { id } = await markPayoutPaid(people.treasury, (await payOut(request)).id);
    await correctRate(people.finance, ID, { rate: "0.0064" });
    expect(await standing(request)).toBe("paid 960.00");
    const [payment] = (await listPayments(people.treasury, id, {})).items;
    await returnPayment(people.treasury, payment.id, { reason: "Closed" });
    expect(await standing(request)).toBe("pending 96.00");
  });

  test("by an open payout in that currency", async () => {
    await set("0.00064");
    await setPaymentDetails(people.employee, { currency: "JPY" }, new Headers());
    await set("0.0007", { date: "2026-03" });
    await payOut(await submit(people.employee, line("100", { date: DAY })));
    // The day's rate overrides the month's, so the payout never used that.
    await correctRate(people.finance, "JPY_2026-03-01_monthly", { rate: "0.0006" });
    await expect(correctRate(people.finance, ID, { rate: "0.0064", confirmed: true })).rejects.toThrow(
      "in an open payout",
    );
  });

  test("because another was set over it", async () => {
    await set("0.064");
    const request = await submit(people.employee, yen());
    await set("0.0064", { confirmed: true });
    await correctRate(people.finance, ID, { rate: "0.0064" });
    expect(await standing(request)).toBe("pending 96.00");
  });

  test("or shown again by withdrawing a request that was sent back", async () => {
    await set("0.064");
    const request = await answer(people.manager, await submit(people.employee, yen("30000")), "send_back");
    await correctRate(people.finance, ID, { rate: "0.0064" });
    await withdraw(people.employee, await now(request));
    expect(await standing(request)).toBe("withdrawn 192.00");
  });
});

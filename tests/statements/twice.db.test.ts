// Ways in which one charge could reach two requests, or a company's charge be repaid.
import { describe, expect, test } from "vitest";
import { dismissCardLines } from "@/lib/expenses/cards/card-lines";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { returnPayment } from "@/lib/ledger/payouts/adjust-payment";
import { cancelPayout, markPayoutPaid } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { listPayments } from "@/lib/ledger/payouts/read-payouts";
import { useCompany } from "../policy/support";
import { cardLinesOf, charge, claiming, csv, DAY, flagsOf, importFile, ofx } from "../support/cards";
import { answer, line, submit } from "../support/company";

const people = useCompany();
const mine = (file, card = "1234") => importFile(people.employee, file, "employee", card);
const open = () => cardLinesOf(people.employee);
const claim = (...lines) => submit(people.employee, lines);
const typed = (amount, extra = {}) => line(amount, { date: DAY, merchant: "Hotel", ...extra });
const standing = (request) => [request.status, ...flagsOf(request)];

describe("one charge in two files", () => {
  test("is stored once when one format cuts the merchant's name", async () => {
    await mine(csv(`${DAY},HOTEL ADLON BERLIN DE,480.00`));
    expect(await mine(ofx("1234", ["a", "HOTEL ADLON", "480.00"]))).toBe(0);
  });

  test("is stored once when another row's tip has changed", async () => {
    await mine(ofx("1234", ["a", "HOTEL", "480.00"], ["b", "CAFE", "40.00"]));
    await mine(ofx("1234", ["a", "HOTEL ADLON", "480.00"], ["b", "CAFE", "46.00"]));
    expect((await open()).filter(({ amount }) => amount === "480.00")).toHaveLength(1);
  });

  test.each(["HOTEL", "ADLON KEMPINSKI"])(
    "goes to a person when it comes again with a new id, as %s",
    async (name) => {
      await mine(ofx("1234", ["a", "HOTEL", "480.00"]));
      await claim(claiming((await open())[0]));
      await mine(ofx("1234", ["b", name, "480.00"]));
      expect(standing(await claim(claiming((await open())[0])))).toEqual(["pending", "duplicate"]);
    },
  );
});

describe("a typed expense that the bank books a day later is a duplicate", () => {
  const booked = async () => {
    await mine(csv("2026-03-17,ADLON,480.00"));
    return claiming((await open())[0]);
  };

  test("typed first", async () => {
    await claim(typed("480"));
    expect(standing(await claim(await booked()))).toEqual(["pending", "duplicate"]);
  });

  test("imported first", async () => {
    await claim(await booked());
    expect(standing(await claim(typed("480")))).toEqual(["pending", "duplicate"]);
  });

  test("in one request", async () => {
    expect(standing(await claim(typed("480"), await booked()))).toEqual(["pending", "duplicate"]);
  });
});

describe("a company card's charge goes to a person", () => {
  const file = csv(`${DAY},Hotel,750.00`);

  test("claimed from a longer statement that was imported as one's own", async () => {
    await importFile(people.employee, file, "company");
    await importFile(people.employee, csv(`${DAY},Hotel,750.00`, "2026-03-18,Taxi,20.00"));
    const own = (await open()).find(({ paidBy, merchant }) => paidBy === "employee" && merchant === "Hotel");
    expect(standing(await claim(claiming(own, { merchant: "Inn" })))).toEqual(["pending", "company_card"]);
  });

  test("typed after its statement was imported again as one's own", async () => {
    await importFile(people.employee, file, "company");
    await importFile(people.employee, file);
    expect(standing(await claim(typed("750")))).toEqual(["pending", "company_card"]);
  });

  test("typed after it was dismissed as one's own, which also brings it back", async () => {
    await importFile(people.employee, file);
    await dismissCardLines(people.employee, { ids: (await open()).map(({ id }) => id) });
    await importFile(people.employee, file, "company");
    expect(await open()).toMatchObject([{ paidBy: "company" }]);
    expect(standing(await claim(typed("750")))).toEqual(["pending", "company_card"]);
  });

  test("resubmitted as one's own, under another name and with no id", async () => {
    const { id, version } = await answer(
      people.manager,
      await claim(typed("1800", { paidBy: "company" })),
      "send_back",
    );
    const lines = [typed("1800.00", { merchant: "Adlon" })];
    expect(flagsOf(await resubmitRequest(people.employee, id, { version, title: "Again", lines }))).toContain(
      "company_card",
    );
  });

  test.each(["cancelled", "returned"])("found during a payout that is then %s", async (ending) => {
    const { treasury } = people;
    const { id, number } = await claim(typed("750"));
    const payout = await createPayout(treasury, { format: "csv", requestIds: [id] });
    if (ending === "returned") await markPayoutPaid(treasury, payout.id);
    await charge(people.employee, "company", "ADLON", "750.00");
    const [payment] = (await listPayments(treasury, payout.id, {})).items;
    expect(payment.flags).toEqual([`#${number} may have been paid by a company card`]);
    if (ending === "returned") await returnPayment(treasury, payment.id, { reason: "Closed" });
    else await cancelPayout(treasury, payout.id, {});
    expect(standing(await getRequest(treasury, id))).toEqual(["pending", "company_card"]);
    expect((await listPayables(treasury)).requests).toEqual([]);
  });
});

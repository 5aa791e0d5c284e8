import { expect, test } from "vitest";
import { listInterrupts } from "@/lib/agents/list-interrupts";
import { getStatement, listStatements } from "@/lib/expenses/company-cards/statements";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { readingJob } from "@/lib/expenses/receipts/reading-job";
import { listUnfiled } from "@/lib/expenses/unfiled/list-unfiled";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { db } from "@/lib/platform/database/database";
import { seedCompany } from "@/prisma/demo/seed-company";
import { useJobs } from "../support/background";
import { everyone } from "../support/company";
import { onServer, useDatabase } from "../support/database";

useDatabase();
useJobs([readingJob]);

test.runIf(onServer)(
  "the sample company has a year's history, cards in both groups of the inbox, and card transactions at every stage",
  async () => {
    await seedCompany();
    await expect
      .poll(() => db().receipt.count({ where: { readingStatus: "pending" } }), { timeout: 90_000 })
      .toBe(0);
    const { finance, employee, manager, director } = await everyone();

    const paid = await db().request.findMany({ where: { status: "paid" } });
    expect(new Set(paid.map(({ submittedAt }) => submittedAt.getUTCMonth())).size).toBeGreaterThanOrEqual(11);
    expect((await listPayables(finance)).requests.map(({ title }) => title).sort()).toEqual([
      "Board meeting in London",
      "Coffee with the Brightwater team",
      "Drawing tablet",
      "Replacement laptop",
      "Roadshow in Texas",
      "Team books",
      "Webinar platform, one month",
    ]);
    expect((await listInbox(director, {})).items).toEqual([]);
    expect((await listInterrupts(manager, { view: "waiting" })).items).toMatchObject([
      { title: "Issue refund", owner: employee.email },
    ]);
    const cards = (await listInbox(manager, {})).items;
    expect(cards.map(({ concerns }) => concerns.map(({ label }) => label))).toEqual([
      ["Differs from receipt"],
      [],
      ["Unusual amount"],
      [],
    ]);
    expect((await getRequest(manager, cards[3].requestId)).habits.usual).toMatchObject(
      ["Travel", "Lodging"].map((category) => ({ category, person: { currency: "USD" } })),
    );

    const { holders } = await getStatement(finance, (await listStatements(finance, {})).items[0].id);
    expect(
      holders.map((part) => [
        part.name,
        ...["booked", "pending", "unfiled", "personal"].map((sum) => part[sum].amount),
      ]),
    ).toEqual([
      [null, "0.00", "0.00", "116.82", "0.00"],
      ["Emma Castillo", "0.00", "0.00", "698.90", "0.00"],
      ["Jonas Weber", "0.00", "0.00", "28.61", "17.93"],
      ["Priya Raman", "616.70", "0.00", "0.00", "23.41"],
      ["Sofia Marchetti", "0.00", "1283.57", "0.00", "0.00"],
    ]);

    const { items } = await listUnfiled(employee, {});
    expect(
      items.map(({ cardLine, receipt }) => `${cardLine?.amount} ${receipt?.reading.total}`).sort(),
    ).toEqual([
      "263.79 263.79",
      "31.87 undefined",
      "327.41 327.41",
      "75.83 63.83",
      "undefined 1180.00",
      "undefined 13.67",
    ]);
  },
);

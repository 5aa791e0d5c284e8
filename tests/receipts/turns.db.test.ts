import { setTimeout } from "node:timers/promises";
import { v7 as uuid } from "uuid";
import { expect, test } from "vitest";
import { readingJob } from "@/lib/expenses/receipts/reading-job";
import { takeTurn } from "@/lib/expenses/receipts/store";
import { uploadReceipt } from "@/lib/expenses/receipts/upload-receipt";
import { prepareReceipt } from "@/lib/intake/receipts/client";
import { db } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { useJobs } from "../support/background";
import { createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";
import { textPdf } from "./reader/make-files";

const pdf = await textPdf("Kiosk\n4 May 2026\nTea | 12.00\nTotal | 12.00");
const upload = async (person) => (await uploadReceipt(person, { file: new File([pdf], "a.pdf") })).id;
const unread = async () =>
  (await db().receipt.findMany({ where: { readingStatus: "pending" } })).map(({ id }) => id);

// The queue hands its jobs over in order, and the test runs them as two servers would.
const queued = [];
useDatabase();
useJobs([{ ...readingJob, run: async (data) => void queued.push(data) }]);
const company = remembered(createCompany);

test("one person's pile holds up another's previews by one file, and their readings by two", async () => {
  const { employee, colleague } = await company();
  const opened = [];
  await Promise.all(
    [employee, employee, employee, employee, colleague, colleague].map(({ id, email }) =>
      prepareReceipt(pdf, id).then(() => opened.push(email[0])),
    ),
  );
  expect(opened.join("")).toBe("ececee");

  for (let count = 0; count < 9; count++) await upload(employee);
  const finished = [];
  async function serve(isOver) {
    while (!(await isOver())) {
      const data = queued.shift();
      await (data ? readingJob.run(data) : setTimeout(5));
      const done = await db().receipt.findMany({ where: { readingStatus: "done" } });
      finished.push(...done.map(({ id }) => id).filter((id) => !finished.includes(id)));
    }
  }
  const twoServers = (isOver) => Promise.all([serve(isOver), serve(isOver)]);
  await twoServers(() => finished.length >= 2);
  const [before, late] = [finished.length, await upload(colleague)];
  await twoServers(async () => (await unread()).length === 0);
  expect(finished).toHaveLength(10);
  expect(before).toBeLessThan(5);
  expect(finished.indexOf(late) - before).toBeLessThanOrEqual(2);
});

test("a job that is run again after a crash gets the receipt that it had, and no other job does", async () => {
  const { lead, manager } = await company();
  const add = async ({ id: ownerId }) =>
    (
      await db().receipt.create({
        data: { id: uuid(), ownerId, fileName: "a", mediaType: "image/png", pageCount: 1, hash: uuid() },
      })
    ).id;
  const [first, second, other] = [await add(lead), await add(lead), await add(manager)];
  const taken = [];
  for (const id of [first, second, second, other, first])
    taken.push((await transaction(() => takeTurn(id)))?.id);
  expect(taken).toEqual([first, other, other, undefined, first]);
});

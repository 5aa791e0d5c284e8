import { randomBytes, randomUUID } from "node:crypto";
import { v7 as uuid } from "uuid";
import { expect, test } from "vitest";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { insertReceiptFile } from "@/lib/expenses/receipts/store";
import { listUnfiled } from "@/lib/expenses/unfiled/list-unfiled";
import { removeUnfiled, restoreUnfiled } from "@/lib/expenses/unfiled/tidy-unfiled";
import { deleteOldReceipts } from "@/lib/ops/retention/delete-old-receipts";
import { updatePerson } from "@/lib/org/people/update-person";
import { atTime, daysFromNow } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { answer, createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

useDatabase();
const company = remembered(createCompany);

async function stored(owner, fileName, { bytes = 10, ...more } = {}) {
  const data = {
    id: uuid(),
    ownerId: owner.id,
    fileName,
    hash: fileName,
    mediaType: "image/png",
    pageCount: 1,
  };
  await db().receipt.create({ data: { ...data, readingStatus: "done", ...more } });
  await insertReceiptFile(data.id, 0, randomBytes(bytes));
  return data.id;
}
const file = (owner, id) =>
  submitRequest(owner, {
    title: "A trip",
    lines: [{ amount: "1500", date: "2026-03-10", merchant: "Shop", receiptIds: [id] }],
  });
const onDay = (day) => atTime(daysFromNow(day), deleteOldReceipts);
const kept = async () => (await db().receipt.findMany()).map(({ fileName }) => fileName).sort();

test("only what nothing needs is deleted, and only after its wait", async () => {
  const { employee, colleague, manager, admin } = await company();
  const [rejected, drafted, restored, removed] = await Promise.all(
    ["rejected", "drafted", "restored", "removed"].map((name) => stored(employee, name)),
  );
  await stored(employee, "unfiled");
  await stored(employee, "second copy", { hash: "unfiled" });
  await stored(employee, "0.1.0's copy", { hash: "unfiled", keptUntilRemoved: true });
  await stored(colleague, "leaver's");
  await stored(colleague, "0.1.0's leaver's", { keptUntilRemoved: true });
  const paired = await stored(colleague, "on a card");
  await db().cardLine.create({
    data: {
      personId: colleague.id,
      receiptId: paired,
      date: new Date(),
      amount: 5,
      currency: "USD",
      merchant: "Shop",
      paidBy: "company",
    },
  });
  await answer(manager, await file(employee, rejected), "reject", { comment: "No" });
  await db().draft.create({
    data: {
      personId: employee.id,
      id: randomUUID(),
      revision: 1,
      content: { lines: [{ receiptIds: [drafted] }] },
    },
  });
  await removeUnfiled(employee, { receiptIds: [rejected, drafted, restored, removed] });
  await updatePerson(admin, colleague.email, { active: false });
  const all = await kept();

  // However long ago they were removed, the wait starts at the first look.
  await onDay(100);
  await restoreUnfiled(employee, { receiptIds: [restored] });
  await onDay(129);
  expect(await kept()).toEqual(all);
  const shown = await listUnfiled(employee, {});
  await onDay(131);
  expect(await kept()).toEqual(all.filter((name) => !["removed", "second copy"].includes(name)));
  await onDay(466);
  expect(await kept()).toEqual([
    "0.1.0's copy",
    "0.1.0's leaver's",
    "drafted",
    "on a card",
    "rejected",
    "restored",
    "unfiled",
  ]);
  expect(await listUnfiled(employee, {})).toEqual(shown);
  expect(await db().receiptFile.count()).toBe(7);
});

test("a submit that races the deletion keeps its receipt, or is refused", async () => {
  const { employee } = await company();
  const receiptIds = await Promise.all([..."abcdef"].map((name) => stored(employee, name)));
  await removeUnfiled(employee, { receiptIds });
  await onDay(0);
  const [, ...outcomes] = await Promise.allSettled([
    onDay(31),
    ...receiptIds.map((id) => file(employee, id)),
  ]);
  const files = (await db().receiptFile.findMany()).map(({ receiptId }) => receiptId);
  expect(outcomes.map(({ reason }) => reason?.status ?? "filed")).toEqual(
    receiptIds.map((id) => (files.includes(id) ? "filed" : 422)),
  );
});

test("the space of deleted receipts is free again", async () => {
  const { employee } = await company();
  const size = async () => (await sql("SELECT pg_total_relation_size('receipt_file') AS bytes"))[0].bytes;
  const id = await stored(employee, "large", { bytes: 2_000_000 });
  await stored(employee, "later", { bytes: 50_000 });
  const before = await size();
  await removeUnfiled(employee, { receiptIds: [id] });
  await onDay(0);
  await onDay(31);
  await stored(employee, "next", { bytes: 1_900_000 });
  expect(await size()).toBeLessThan(before + 200_000);
});

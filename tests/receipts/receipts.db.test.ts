import { expect, test } from "vitest";
import { listCardLines } from "@/lib/expenses/cards/card-lines";
import { importStatement } from "@/lib/expenses/cards/import-statement";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getReceipt, getReceiptOriginal, getReceiptPreview } from "@/lib/expenses/receipts/get-receipt";
import { readingJob } from "@/lib/expenses/receipts/reading-job";
import { checkFiles, uploadReceipt } from "@/lib/expenses/receipts/upload-receipt";
import { today } from "@/lib/platform/clock";
import { printReceipt } from "@/prisma/demo/print-receipt";
import { attachedPdf, mailOf } from "../mail/write-mail";
import { useJobs } from "../support/background";
import { createCompany, kindsOf, line, submit } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";
import { vietnamese } from "./invoices/samples";

useDatabase();
useJobs([readingJob]);
const company = remembered(createCompany);

const receiptOf = (amount, date = today("UTC")) =>
  printReceipt("Harbor Grill", "Dinner", date, { amount, currency: "USD" });

async function uploadAndWait(person, file) {
  const { id } = await uploadReceipt(person, { file });
  await expect
    .poll(async () => (await getReceipt(person, id)).reading.status, { timeout: 60_000 })
    .toBe("done");
  return id;
}

test("a receipt is read in the background, and is seen only by those who see its request", async () => {
  const { employee, manager, lead, finance } = await company();
  const file = await receiptOf("1250.40", "2026-03-14");
  const id = await uploadAndWait(employee, file);
  expect((await getReceipt(employee, id)).reading).toMatchObject({
    status: "done",
    total: "1250.40",
    date: "2026-03-14",
    merchant: "Harbor Grill",
    currency: "USD",
  });
  const statuses = (person) =>
    Promise.all(
      [getReceipt, getReceiptOriginal, getReceiptPreview].map((get) =>
        get(person, id, {}).then(
          () => 200,
          ({ status }) => status,
        ),
      ),
    );
  expect(await statuses(finance)).toEqual([404, 404, 404]);
  await expect(submit(lead, line("5", { receiptIds: [id] }))).rejects.toThrow(
    "only receipts that you uploaded",
  );

  expect((await submit(employee, line("1250.40", { receiptIds: [id] }))).findings).toEqual([]);
  expect([await statuses(manager), await statuses(finance), await statuses(lead)]).toEqual([
    [200, 200, 200],
    [200, 200, 200],
    [404, 404, 404],
  ]);
  expect(await (await getReceiptOriginal(manager, id)).arrayBuffer()).toEqual(await file.arrayBuffer());
});

test("the same file from anyone is a duplicate, also at the same instant, and tells nothing of the other request", async () => {
  const { employee, colleague } = await company();
  const file = await receiptOf("40.00");
  const people = [employee, colleague];
  const ids = [await uploadAndWait(employee, file), await uploadAndWait(colleague, file)];
  const sent = await Promise.all(
    people.map((person, index) => submit(person, line("40", { receiptIds: [ids[index]] }))),
  );
  expect(sent.map(({ status }) => status).sort()).toEqual(["approved", "pending"]);
  const late = sent.findIndex(({ status }) => status === "pending");
  expect((await getRequest(people[late], sent[late].id)).findings).toMatchObject([
    { kind: "duplicate", related: [] },
  ]);
});

test("an amount that differs from the receipt is flagged, also when the reading comes after the submission", async () => {
  const { employee } = await company();
  const { id } = await uploadReceipt(employee, { file: await receiptOf("40.00") });
  const request = await submit(employee, line("49", { receiptIds: [id] }));
  expect(request.status).toBe("approved");
  await expect
    .poll(async () => kindsOf(await getRequest(employee, request.id)), { timeout: 60_000 })
    .toEqual(["receipt_mismatch"]);
});

test("receipts meet their statement lines by merchant, amount and date, whichever comes first", async () => {
  const { employee } = await company();
  const early = await uploadAndWait(employee, await receiptOf("31.20", "2026-03-14"));
  const file = new File(
    [
      "Date,Merchant,Amount\n2026-03-16,HARBOR GRILL 0042,31.20\n2026-03-30,HARBOR GRILL 0042,31.20\n2026-03-15,SQ *HARBOR GRILL,18.00",
    ],
    "card.csv",
  );
  expect(await importStatement(employee, { file, paidBy: "employee" })).toMatchObject({
    added: 3,
    receiptsMatched: 1,
  });
  const late = await uploadAndWait(employee, await receiptOf("18.00", "2026-03-15"));
  expect((await listCardLines(employee, {})).items.map(({ receiptId }) => receiptId)).toEqual([
    null,
    early,
    late,
  ]);
});

test.each([
  ["", "empty"],
  ["just some text", "JPEG"],
  ["%PDF-1.7\nand nothing more", "damaged"],
])("a file that holds %j is refused with the cause", async (content, cause) => {
  const { employee } = await company();
  await expect(uploadReceipt(employee, { file: new File([content], "receipt.jpg") })).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining(cause),
  });
});

test("an e-invoice is taken from a mail, also a forwarded one, without its printed copy or other XML", async () => {
  const { colleague } = await company();
  const invoice = { filename: "C26-412.xml", content: vietnamese() };
  const other = { filename: "signature.xml", content: '<?xml version="1.0"?><Signature/>' };
  const namesIn = async (attachments) =>
    (
      await checkFiles("a.eml", await mailOf({ attachments }), (problem) => {
        throw problem;
      })
    ).map(({ fileName }) => fileName);
  expect(
    await namesIn([await attachedPdf("C26-412.pdf"), invoice, other, await attachedPdf("taxi.pdf")]),
  ).toEqual(["C26-412.xml", "taxi.pdf"]);
  await expect(namesIn([{ ...invoice, content: vietnamese().slice(0, 300) }])).rejects.toThrow(
    "C26-412.xml: This e-invoice stops",
  );

  const forwarded = { contentType: "message/rfc822", content: await mailOf({ attachments: [invoice] }) };
  const id = await uploadAndWait(colleague, new File([await mailOf({ attachments: [forwarded] })], "a.eml"));
  expect((await getReceipt(colleague, id)).reading).toMatchObject({
    total: "259200",
    tax: "19200",
    taxRates: [{ rate: "8" }],
  });
  expect(await (await getReceiptOriginal(colleague, id)).text()).toBe(vietnamese());
});

import { beforeAll, expect, test } from "vitest";
import { createToken, issueToken } from "@/lib/auth/tokens";
import { previewStatement } from "@/lib/expenses/cards/import-statement";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { uploadReceipt } from "@/lib/expenses/receipts/upload-receipt";
import { db } from "@/lib/platform/database/database";
import { useJobs } from "../support/background";
import { createCompany, everyone, line, SETUP, submit } from "../support/company";
import { useDatabase } from "../support/database";
import { picture, STATEMENT, upload } from "./samples";

useDatabase({ emptyForEach: false });
useJobs([]);

let employee;
beforeAll(async () => {
  ({ employee } = await createCompany());
});

const preview = (text) => previewStatement(employee, upload(text).input);

test.for([
  ["title", 200, (title) => submit(employee, "1", { title })],
  ["merchant", 200, (merchant) => submit(employee, line("1", { merchant }))],
  ["note", 2000, (note) => submit(employee, line("1", { note }))],
  [
    "comment",
    2000,
    async (comment) => commentOnRequest(employee, (await submit(employee, "1")).id, { comment }),
  ],
])("a %s holds %i characters", async ([, most, save]) => {
  await save("x".repeat(most));
  await expect(save("x".repeat(most + 1))).rejects.toThrow(`at most ${most.toLocaleString("en")} characters`);
});

test("a person holds 50 tokens", async () => {
  const { admin } = await everyone();
  for (let made = 0; made < 49; made++) await issueToken(admin.id, { name: "A script" });
  const another = () =>
    createToken(
      admin,
      { name: "Another", scopes: ["read"], days: 7, password: SETUP.password },
      new Headers(),
    );
  await another();
  await expect(another()).rejects.toThrow("You have 50 tokens");
});

test("a header is found within the first 100 filled rows, and a merchant is cut to 200 characters", async () => {
  const below = (titles) => preview("A title\n".repeat(titles) + STATEMENT.replace("Cafe", "x".repeat(201)));
  expect((await below(99)).rows[0].merchant).toBe("x".repeat(200));
  await expect(below(100)).rejects.toMatchObject({ code: "invalid" });
});

test.for([
  ["receipts", 600, async () => uploadReceipt(employee, upload(await picture()).input)],
  ["spreadsheets", 120, () => preview(STATEMENT)],
])("a person sends %s up to %i times a minute", async ([, most, send]) => {
  await send();
  await db().rateLimit.updateMany({ data: { count: most - 1 } });
  await send();
  await expect(send()).rejects.toMatchObject({ code: "too_fast" });
  await db().rateLimit.deleteMany();
});

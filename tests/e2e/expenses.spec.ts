import { printReceipt } from "@/prisma/demo/print-receipt";
import { photographed } from "../receipts/reader/make-files";
import {
  button,
  choose,
  confirmDialog,
  expect,
  field,
  file,
  openCard,
  status,
  submitByApi,
  test,
  unique,
} from "./support/fixtures";

test("a photo fills its line, a bad file costs nothing, and the draft outlives a reload", async ({
  demo,
  open,
}) => {
  const page = await open(demo, "employee");
  const title = unique("Dinner");
  await page.goto("/requests/new");
  await field(page, "Title").fill(title);
  const photo = await photographed(
    "COPPER KETTLE\n03/14/2026\nBanquet | $1,100.00\nSubtotal | $1,100.00\nTax | $88.00\nTotal | $1,188.00",
    2,
  );
  await choose(page, "Choose files", [
    file("IMG_1.JPG", await photo.jpeg().toBuffer()),
    file("empty.pdf", ""),
    file("huge.png", Buffer.alloc(21 * 1024 ** 2)),
  ]);
  await expect(page.getByText(/empty.pdf: This file is empty/)).toBeVisible();
  await expect(page.getByText(/huge.png: The file is larger than 20 MB/)).toBeVisible();
  await expect(field(page, "Amount")).toHaveValue("1,188.00", { timeout: 90_000 });
  await expect(field(page, "Date")).toHaveValue("2026-03-14");
  await expect(field(page, "Merchant")).toHaveValue(/copper kettle/i);

  await field(page, "Tax included").fill("8%");
  await button(page, "Mileage or per diem").click();
  await field(page, "Miles").fill("10.5");
  await field(page, "Journey").fill("To the restaurant");
  await expect(page.getByText("Draft saved")).toBeVisible();
  await page.reload();
  await expect(field(page, "Title")).toHaveValue(title);
  await button(page, "Submit request").click();
  await expect(status(page)).toContainText("Waiting on Marcus");
  await expect(page.getByRole("list", { name: "Expenses" })).toContainText(
    /includes \$88.00 tax.*\$7.35.*\$1,195.35/,
  );
  expect((await demo.api("employee", "GET", "/drafts")).body.items.map((draft) => draft.title)).not.toContain(
    title,
  );

  const manager = await open(demo, "manager", { viewport: { width: 1440, height: 900 } });
  await manager.goto("/");
  await openCard(manager, title);
  const picture = manager.getByRole("complementary", { name: "Receipts" }).getByRole("img");
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  const stranger = await open(demo, "colleague");
  await stranger.goto("/");
  expect((await stranger.request.get(await picture.getAttribute("src"))).status()).toBe(404);
});

test("dropped and pasted receipts become lines", async ({ demo, open }) => {
  const page = await open(demo, "colleague");
  await page.goto("/requests/new");
  await field(page, "Title").fill("First tab");
  for (const [type, amount, total] of [
    ["drop", "11.00", "11.00"],
    ["paste", "22.00", "33.00"],
  ]) {
    const pdf = await printReceipt("Harbor Grill", "Lunch", "2026-03-14", { amount, currency: "USD" });
    await page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "receipt.pdf"));
        dispatchEvent(
          type === "drop"
            ? new DragEvent(type, { dataTransfer: data })
            : new ClipboardEvent(type, { clipboardData: data }),
        );
      },
      [type, [...new Uint8Array(await pdf.arrayBuffer())]],
    );
    await expect(page.getByText(`Total $${total}`)).toBeVisible({ timeout: 90_000 });
  }
  await expect(page.getByText("Draft saved")).toBeVisible();

  await expect(page.getByRole("button", { name: "Harbor Grill" })).toHaveText([/11.00 USD/, /22.00 USD/]);
});

test("a request in dong waits in finance's inbox for its rate, then goes to the manager", async ({
  demo,
  open,
}) => {
  const { id, title } = await submitByApi(demo, "employee", "50000000", { currency: "VND" });
  const [employee, finance] = [await open(demo, "employee"), await open(demo, "finance")];
  await finance.goto("/inbox");
  await employee.goto(`/requests/${id}`);
  await expect(status(employee)).toContainText("Waiting for finance to set an exchange rate for VND.");
  await openCard(finance, title);
  await finance.getByLabel("One VND in USD").fill("0.00004");
  await button(finance, "Set rate").click();
  await expect(finance.getByRole("dialog")).toContainText(/\$2,000.00.*go to an approver/);
  await confirmDialog(finance, "Save rate");
  await expect(status(employee)).toContainText("Waiting on Marcus");
  await expect(employee.getByRole("list", { name: "Expenses" })).toContainText("$2,000.00");

  await finance.goto("/rates");
  await expect(finance.getByText("1 VND = 0.00004 USD")).toBeVisible();
  await choose(finance, "Upload an ECB file", file("eurofxref.csv", "Date,USD,\n2025-04-07,1.2,\n"));
  await expect(finance.getByText("1 EUR = 1.2 USD")).toBeVisible();
});

test("a statement asks what it leaves open, and its rows become a request", async ({ demo, open }) => {
  const page = await open(demo, "lead");
  await page.goto("/unfiled");
  await page.getByRole("link", { name: "Import a statement" }).click();
  await choose(
    page,
    "Choose a file",
    file(
      "card.csv",
      "Datum;Empfänger;Amount;Saldo\n03.04.2026;Taxi;-18,50;481,50\n05/04/2026;Hotel;-240,00;241,50\n;Summe;-258,50\n",
    ),
  );
  await expect(button(page, "Import")).toBeDisabled();
  await field(page, "Dates").selectOption("dmy");
  await expect(page.getByText("Which currency is this file in?")).toBeVisible();
  await page.getByLabel("Currency, where not stated").selectOption("USD");
  await expect(page.getByText("Checked against the running balance")).toBeVisible();
  await expect(page.getByRole("region", { name: "Preview" })).toContainText(/2 rows.*\$258.50.*Apr 3, 2026/);
  await expect(page.getByRole("list", { name: "Skipped rows" })).toContainText("Row 4");
  await button(page, "Import 2 rows").click();
  await expect(page.getByText("Say whose card it is.")).toBeVisible();
  await page.getByLabel("Whose card is it?").selectOption("company");
  await button(page, "Import 2 rows").click();
  await page.getByLabel("Select Hotel").check();
  await button(page, "Add 1 to a new request").click();
  await button(page, "Submit request").click();
  await expect(page.getByRole("list", { name: "Expenses" })).toContainText(
    /Hotel.*Company card.*\$240.00.*To reimburse.*\$0.00/,
  );
  expect((await demo.api("lead", "GET", "/card-lines")).body.items).toMatchObject([{ merchant: "Taxi" }]);

  await page.goto("/unfiled/import");
  await choose(
    page,
    "Choose a file",
    file(
      "may.csv",
      "Datum;Empfänger;Amount;Saldo\n03.05.2026;Bus;-2,50;239,00\n05/05/2026;Cafe;-4,00;200,00\n",
    ),
  );
  await expect(page.getByRole("region", { name: "Preview" })).toContainText(/\$6.50.*May 3, 2026/);
  await expect(page.getByText("The running balance does not add up")).toBeVisible();
  await button(page, "Ask me again").click();
  await expect(page.getByText("The date order is ambiguous")).toBeVisible();
});

test("an admin imports people, and adds a category and a mileage rate", async ({ demo, open }) => {
  const page = await open(demo, "admin");
  await page.goto("/people");
  await page.getByRole("link", { name: "Import" }).click();
  await choose(
    page,
    "Choose a file",
    file(
      "people.csv",
      "Name,Email,Manager,Role\nZoe Ito,zoe@example.com,Diane Whitlock,Administrator\nYan Wu,yan@example.com,,Auditor\nXi Le,xi@example.com,,Head of Sales\n",
    ),
  );
  await expect(page.getByLabel("Give Zoe Ito the role Admin")).not.toBeChecked();
  await page.getByLabel("Give Yan Wu the role Auditor").check();
  await button(page, "Import 3 people").click();
  await expect(page.getByText("The roles of Zoe Ito were left as they were.")).toBeVisible();
  const rolesOf = async (q) => (await demo.api("admin", "GET", `/people?q=${q}`)).body.items[0].roles;
  expect([await rolesOf("zoe"), await rolesOf("yan wu")]).toEqual([[], ["auditor"]]);
  await expect(page.getByLabel("Link for zoe@example.com")).toHaveValue(/\/invitation\//);

  await page.goto("/settings");
  await button(page, "New category").click();
  await confirmDialog(page, "Save", { Name: "Gifts", "Account code": "6900", Cap: "1,250" });
  await expect(page.getByRole("list", { name: "Categories" })).toContainText("Account 6900 · cap $1,250.00");
  await button(page, "New rate").click();
  await confirmDialog(page, "Save", { Name: "Truck", Pays: "0.655" });
  await expect(page.getByRole("list", { name: "Mileage and per diem" })).toContainText("$0.655 a mile");
});

test("uploads through the API are checked for size and shape", async ({ demo }) => {
  const form = (content, fields = {}) => {
    const data = new FormData();
    for (const [name, value] of Object.entries({ file: new Blob([content]), ...fields }))
      data.set(name, value);
    return data;
  };
  const post = (path, body) => demo.api("employee", "POST", path, body);
  expect(await post("/receipts", form(Buffer.alloc(21 * 1024 ** 2)))).toMatchObject({
    status: 413,
    body: { code: "too_large" },
  });
  expect((await post("/receipts", { file: "x" })).body.detail).toContain("multipart");
  const statement = "When,Who,How much\n03/04/2026,Cabs,18.00\n";
  expect(await post("/statements/preview", form(statement))).toMatchObject({
    status: 422,
    body: { detail: expect.stringContaining("dateOrder") },
  });
  const options = JSON.stringify({ dateOrder: "mdy", spendIs: "positive", currency: "EUR" });
  expect((await post("/statements/preview", form(statement, { options }))).body).toMatchObject({
    rows: [{ date: "2026-03-04", amount: "18.00", currency: "EUR", merchant: "Cabs" }],
    skipped: [],
  });
});

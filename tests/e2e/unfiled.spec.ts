import { printReceipt } from "@/prisma/demo/print-receipt";
import {
  button,
  choose,
  confirmDialog,
  expect,
  field,
  file,
  status,
  submitByApi,
  test,
} from "./support/fixtures";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DATE = new Date(Date.now() - 5 * 86_400_000).toISOString().slice(0, 10);

const pdf = (merchant, amount) => printReceipt(merchant, "Goods", DATE, { amount, currency: "USD" });
const receipt = async (merchant, amount) =>
  file("bill.pdf", await (await pdf(merchant, amount)).arrayBuffer());
const rows = (page, list = "Unfiled") =>
  page.getByRole("list", { name: list, exact: true }).getByRole("listitem");
const row = (page, hasText) => rows(page).filter({ hasText });

async function upload(demo, account, path, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  const { status, body } = await demo.api(account, "POST", path, form);
  expect(status, body.detail).toBeLessThan(300);
}

function importOwnCard(demo, account, purchases) {
  const csv = ["Date,Merchant,Amount", ...purchases.map((purchase) => `${DATE},${purchase}`)].join("\n");
  return upload(demo, account, "/statements", {
    file: new File([csv], "card.csv"),
    paidBy: "employee",
    options: JSON.stringify({ spendIs: "positive" }),
  });
}

test("ten matched receipts become a submitted trip in four taps on a phone", async ({ demo, open }) => {
  const names = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Rowan".split(" ");
  const purchases = names.map((name, index) => [`${name} Grill`, `${101 + index}.00`]);
  for (const purchase of purchases)
    await upload(demo, "treasury", "/receipts", { file: await pdf(...purchase) });
  await importOwnCard(demo, "treasury", purchases);
  const page = await open(demo, "treasury", PHONE);
  await page.goto("/");

  await page.getByRole("link", { name: "Unfiled" }).tap();
  await expect(row(page, "Own card").getByRole("img", { name: /^Receipt for/ })).toHaveCount(10, {
    timeout: 90_000,
  });
  await field(page, "Select all").tap();
  await button(page, "Add 10 to a new request").tap();
  await expect(page.getByText("Total $1,055.00")).toBeInViewport();
  await button(page, "Submit request").tap();

  await expect(status(page)).toContainText("Waiting on Diane");
  const { lines } = (await demo.api("treasury", "GET", new URL(page.url()).pathname)).body;
  expect(lines.map(({ receiptIds }) => receiptIds.length)).toEqual(Array(10).fill(1));
  expect((await demo.api("treasury", "GET", "/unfiled")).body.items).toEqual([]);
});

test("receipts are snapped with no network and upload later, and a shared one waits to be added", async ({
  demo,
  open,
}) => {
  const page = await open(demo, "director", { ...PHONE, serviceWorkers: "allow" });
  await page.goto("/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await demo.stop();
  await choose(page, "Snap", await receipt("Tunnel Cafe", "6.10"));
  await expect(page.getByText("The receipt goes to Unfiled")).toBeVisible();
  await page.goto("/");
  await choose(page, "Take a photo", await receipt("Summit Kiosk", "7.20"));
  await expect(page.getByText("2 receipts are kept on this device")).toBeVisible();

  await demo.start();
  await page.context().setOffline(false);
  await expect(page.getByText("It is in Unfiled.")).toBeVisible();

  // What a phone does with the manifest's share target.
  const { share_target: target } = await (await page.request.get("/manifest.webmanifest")).json();
  await page.evaluate(({ action, method, enctype, params }) => {
    const form = Object.assign(document.createElement("form"), { action, method, enctype });
    form.innerHTML = `<input type="file" name="${params.files[0].name}" aria-label="Shared"><button>Share</button>`;
    document.body.prepend(form);
  }, target);
  await field(page, "Shared").setInputFiles(await receipt("Ferry Bar", "8.30"));
  await button(page, "Share").click();
  await expect(page.getByText("Shared with Countersign: bill.pdf")).toBeVisible();
  await expect(row(page, /Tunnel Cafe.*6.10|Summit Kiosk.*7.20/)).toHaveCount(2, { timeout: 90_000 });
  await expect(row(page, "Ferry Bar")).toHaveCount(0);
  await button(page, "Add 1 receipt").click();
  await expect(row(page, "Ferry Bar")).toContainText("8.30");
});

test("a person pairs, unpairs and removes, takes the removal back, and adds the receipt after approval", async ({
  demo,
  open,
}) => {
  await importOwnCard(demo, "admin", [["Corner Pharmacy", "41.00"]]);
  const page = await open(demo, "admin");
  await page.goto("/unfiled");
  await choose(page, "Choose files", await receipt("Lakeside Diner", "41.00"));
  const [diner, pharmacy] = [row(page, "Lakeside Diner"), row(page, "Corner Pharmacy")];
  await expect(diner).toContainText("41.00", { timeout: 90_000 });
  await expect(pharmacy).toContainText("No receipt");

  for (const item of [diner, pharmacy]) await item.getByRole("checkbox").check();
  await button(page, "Attach receipt").click();
  await expect(diner).toHaveCount(0);
  await pharmacy.getByRole("checkbox").check();
  await button(page, "Detach receipt").click();
  await expect(pharmacy).toContainText("No receipt");
  await diner.getByRole("checkbox").check();
  await button(page, "Remove").click();
  await expect(diner).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(diner).toBeVisible();

  const { id } = await submitByApi(demo, "admin", "41.00", { merchant: "Lakeside Diner", date: DATE });
  await page.goto(`/requests/${id}`);
  await expect(status(page)).toContainText("Auto-approved");
  await button(page, "Add a receipt for Lakeside Diner").click();
  await button(rows(page, "Unfiled receipts").filter({ hasText: "Lakeside Diner" }), "Add").click();
  await expect(rows(page, "Expenses").getByRole("img", { name: "Receipt for Lakeside Diner" })).toBeVisible();
});

test("finance imports a statement, assigns a card and reminds its holder, and the sums agree", async ({
  demo,
  open,
}) => {
  const finance = await open(demo, "finance");
  await finance.goto("/cards");
  await finance.getByRole("link", { name: "Import a statement" }).click();
  const csv = ["Date,Card number,Merchant,Amount", "Rail Co,120.10", "Cinema City,15.20", "Paper Mill,30.30"]
    .map((line, index) => (index ? `${DATE},9907,${line}` : line))
    .join("\n");
  await choose(finance, "Choose a file", file("cards.csv", csv));
  await button(finance, "Import 3 rows").click();
  const holder = rows(finance, "Holders");
  await expect(holder).toContainText(/No holder yet.*9907.*\$165.60/);
  await button(finance, "Assign").click();
  await confirmDialog(finance, "Assign", { Holder: { option: "Marcus Oyelaran" } });
  await button(holder, "Remind").click();
  await expect(finance.getByText("Reminded 1 person")).toBeVisible();

  const page = await open(demo, "manager");
  await page.goto("/unfiled");
  await field(page, "Select Cinema City").check();
  await button(page, "Mark personal").click();
  await confirmDialog(page, "Mark personal");
  await field(page, "Select Rail Co").check();
  await button(page, "Add 1 to a new request").click();
  await button(page, "Submit request").click();
  await expect(status(page)).toContainText("Auto-approved");

  const sums = /Booked\s?\$120.10Pending\s?\$0.00Unfiled\s?\$30.30Personal\s?\$15.20Total\s?\$165.60/;
  await expect(finance.getByRole("region", { name: "Totals" })).toContainText(sums);
  await expect(holder).toContainText(sums);
});

test("a phone's form takes a split bill, a refund, mileage and francs, and a rejected request is copied", async ({
  demo,
  open,
}) => {
  await demo.api("admin", "POST", "/categories", { name: "Hosting" });
  const guests = { name: "Guests", type: "text", requiredFor: ["Hosting"] };
  const { id: fieldId } = (await demo.api("admin", "POST", "/fields", guests)).body;
  await demo.api("finance", "POST", "/rates", { date: DATE, currency: "CHF", rate: "1.25" });
  const page = await open(demo, "colleague", PHONE);
  const line = (number) => page.getByRole("group", { name: `Expense ${number}` });
  await page.goto("/requests/new");
  await field(page, "Merchant").fill("Grand Hotel");
  await choose(page, "Attach", await receipt("Grand Hotel", "1500.00"));
  await expect(field(page, "Date")).toHaveValue(DATE, { timeout: 90_000 });

  await button(page, "Split").click();
  await field(page, "Amount of part 1").fill("1200");
  await field(page, "Category of part 2").selectOption("Hosting");
  await field(page, "Amount of part 2").fill("250");
  await expect(page.getByText("Personal: $50.00")).toBeVisible();
  await confirmDialog(page, "Split");

  await button(page, "Add an expense").click();
  await field(line(3), "Merchant").fill("Alpine Rail");
  await field(line(3), "Currency").selectOption("CHF");
  await field(line(3), "Amount").fill("40");
  await field(line(3), "Tax included").fill("3");
  await field(line(3), "Refund").check();
  await expect(field(line(3), "Tax included")).toHaveValue("-3");
  await expect(line(3)).toContainText("Comes to -$50.00");
  await button(page, "Mileage or per diem").click();
  await field(page, "Rate").selectOption("Own car");
  await field(page, "Miles").fill("10");
  await expect(line(4)).toContainText("Comes to $7.00");
  await field(page, "Journey").fill("To the hotel");
  await button(line(4), "Done").click();
  await expect(page.getByRole("button", { name: "To the hotel" })).toBeFocused();
  await button(page, "Add an expense").click();

  await button(page, "Submit request").click();
  await expect(field(page, "Guests (required)")).toBeFocused();
  await expect(field(page, "Guests (required)")).toHaveAccessibleDescription(/Guests/);
  await field(page, "Guests (required)").fill("Two buyers");
  await button(page, "Submit request").click();
  const lines = page.getByRole("list", { name: "Expenses" });
  const filed =
    /\$50.00 personal.*\$1,200.00.*Guests: Two buyers.*\$250.00.*Refund.*-\$50.00.*\$7.00.*\$1,407.00/;
  await expect(lines).toContainText(filed);

  await demo.api("lead", "POST", `${new URL(page.url()).pathname}/decisions`, { type: "reject", version: 1 });
  await button(page, "Copy to a new request").click();
  const folded = page.getByRole("button", { name: /Grand Hotel|Alpine Rail|To the hotel/, expanded: false });
  await expect(folded).toHaveCount(4);
  const total = page.getByText("Total $1,407.00");
  await expect(total).toBeInViewport();
  await expect(folded.first()).toBeInViewport({ ratio: 1 });
  const last = await folded.last().boundingBox();
  expect(last.y + last.height).toBeLessThan((await total.boundingBox()).y);
  await button(page, "Submit request").click();
  await expect(lines).toContainText(filed);
  await demo.api("admin", "PUT", `/fields/${fieldId}`, { ...guests, archived: true });
});

import Papa from "papaparse";
import {
  button,
  confirmDialog,
  download,
  expect,
  field,
  loseAnswers,
  submitByApi,
  test,
} from "./support/fixtures";

const dollars = ({ amount }) =>
  Number(amount).toLocaleString("en-US", { style: "currency", currency: "USD" });

test("a month is closed as it was reviewed, agrees with its report, and then never moves", async ({
  ownDemo: demo,
  open,
}) => {
  const closing = async () => (await demo.api("finance", "GET", "/journal/closing")).body;
  const { through } = await closing();
  const taxi = await submitByApi(demo, "priya", "88.10", { date: through, category: "Travel" });
  const page = await open(demo, "treasury");
  const dialog = page.getByRole("dialog");
  await page.goto("/books");
  await button(page, "New tax code").click();
  await confirmDialog(page, "Save", { Name$: "VAT 7%", Rate: "7", "Account code": "1407" });
  await page.getByRole("link", { name: "Close the month" }).click();
  await page.getByRole("tab", { name: "Entries" }).click();
  await expect(page.getByRole("list", { name: "Entries" }).getByRole("listitem").first()).toBeVisible();

  const close = page.getByRole("button", { name: /^Close through/ });
  await close.click();
  await submitByApi(demo, "sofia", "12.00", { date: through, category: "Meals" });
  await button(dialog, "Close the books").click();
  await expect(dialog).toContainText("has changed since you opened it");
  await button(dialog, "Cancel").click();
  const expenses = dollars((await closing()).expenses);
  await expect(page.getByText(`${expenses} of expenses, tax included`)).toBeVisible();
  await close.click();
  await confirmDialog(page, "Close the books");
  await expect(page.getByRole("list", { name: "Closed periods" })).toContainText(`${expenses} of expenses`);

  await button(page, "Export closed period 2").click();
  const journal = Papa.parse(await download(page, "Download for QuickBooks Online"), { header: true }).data;
  expect(journal.find((row) => row.Description?.includes(taxi.lines[0].merchant)).Debits).toBe("88.10");

  await page.goto(`/requests/${taxi.id}`);
  await page.getByRole("button", { name: /^Change category/ }).click();
  await field(dialog, "Category").selectOption("Meals");
  await field(dialog, "Tax code").selectOption("VAT 7%");
  await confirmDialog(page, "Save");
  const late = await submitByApi(demo, "sofia", "30.00", { date: through, category: "Meals" });

  await page.getByRole("link", { name: "Finance", exact: true }).click();
  await page.getByLabel("Period").selectOption("Last month");
  await page.getByRole("link", { name: expenses, exact: true }).click();
  const lines = page.getByRole("list", { name: "Expenses" }).getByRole("listitem");
  await expect(page.getByRole("main")).toContainText(expenses);
  await expect(lines.filter({ hasText: taxi.lines[0].merchant })).toHaveText([/Travel.*\$88.10/]);
  await page.goBack();
  await page.getByLabel("Period").selectOption("This month");
  await page.getByRole("link", { name: /^Meals/ }).click();
  await expect(lines.filter({ hasText: taxi.lines[0].merchant })).toHaveText([/Meals.*\$88.10/]);
  await expect(lines.filter({ hasText: late.lines[0].merchant })).toHaveText([/Spent .*, booked .*\$30.00/]);
});

test("an advance is recorded once, comes off the next payout, and a mistaken mark is undone", async ({
  ownDemo: demo,
  open,
}) => {
  const employee = await open(demo, "lead");
  await employee.goto("/balance");
  const page = await open(demo, "treasury");
  const dialog = page.getByRole("dialog");
  await page.goto("/balance?of=lead@example.com");
  await button(page, "Record an advance").click();
  await field(dialog, "Amount").fill("40");
  await field(dialog, "Reason").fill("Cash for the fair");
  await loseAnswers(page, "Cash for the fair");
  await button(dialog, "Record").click();
  await expect(dialog).toContainText("did not answer");
  await page.unrouteAll();
  await confirmDialog(page, "Record");
  await employee.reload();
  await expect(employee.getByRole("main")).toContainText(/Owed to the company\s*\$40.00/);

  const { title } = await submitByApi(demo, "lead", "100");
  await page.goto("/payouts");
  await page.getByLabel(`Select ${title}`).check();
  await page.getByRole("button", { name: /^Pay \$/ }).click();
  await expect(dialog).toContainText("$100.00 of claims, less $40.00 that they owe the company");
  await confirmDialog(page, "Make the payout");
  await button(page, "Mark paid").click();
  await confirmDialog(page, "Mark paid anyway");
  await expect(employee.getByRole("main")).toContainText(/Owed to the company\s*\$0.00/);
  await button(page, "Undo mark as paid").click();
  await confirmDialog(page, "It is not paid", { Reason: "Wrong payout" });
  await expect(button(page, "Mark paid")).toBeVisible();
  await expect(employee.getByRole("main")).toContainText(/Owed to the company\s*\$40.00/);
});

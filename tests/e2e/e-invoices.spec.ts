import { cii } from "../receipts/invoices/samples";
import { textPdf } from "../receipts/reader/make-files";
import { button, choose, expect, field, file, status, test } from "./support/fixtures";

test("a credit note fills in a refund, and a receipt with no currency asks for one", async ({
  demo,
  open,
}) => {
  const page = await open(demo, "lead");
  await page.goto("/requests/new");
  await choose(page, "Choose files", file("credit.xml", cii({ type: "381" })));
  await expect(field(page, "Amount")).toHaveValue("-1,093.80", { timeout: 90_000 });
  await expect(field(page, "Tax included")).toHaveValue("-73.80");
  await expect(field(page, "Refund")).toBeChecked();
  await button(page, "Total as printed").click();
  await expect(page.getByRole("dialog").locator("[data-mark=total]")).toBeInViewport();

  await page.goto("/requests/new");
  const slip = await textPdf("Corner Kiosk\n4 May 2026\nTea | 50.00\nTotal | 50.00");
  await choose(page, "Choose files", file("slip.pdf", slip));
  await expect(page.getByText("No currency was found on the receipt.")).toBeVisible({ timeout: 90_000 });
  await button(page, "Submit request").click();
  await expect(field(page, "Currency")).toHaveAccessibleDescription("Choose the currency.");
  await field(page, "Currency").selectOption("USD");
  await button(page, "Submit request").click();
  await expect(status(page)).toBeVisible();
});

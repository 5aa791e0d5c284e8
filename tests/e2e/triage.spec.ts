import { button, expect, submitByApi, test } from "./support/fixtures";

test("40 requests, four with faults, are cleared in ten keys, and each warning is seen first", async ({
  ownDemo: demo,
  open,
}) => {
  const faulty = [];
  const faults = [{}, { date: "2024-01-05" }, { merchant: "Twin Inn" }, { merchant: "Twin Inn" }];
  for (let count = 0; count < 40; count++) {
    const fault = count % 10 === 9 && faults[faulty.length];
    const request = await submitByApi(
      demo,
      "lead",
      "1500",
      fault || {},
      fault ? {} : { kind: "pre_approval" },
    );
    if (fault) faulty.push(request);
  }
  const page = await open(demo, "director");
  await page.goto("/");
  const dialog = page.getByRole("dialog");
  const rows = (name) => page.getByRole("list", { name }).getByRole("listitem");
  await expect(rows("Needs a look")).toHaveText([/No receipt/, /Old expense/, /No receipt/, /Duplicate/]);
  await expect(rows("Looks fine")).toHaveCount(36);
  await expect(button(page, "Approve")).toBeEnabled();

  await page.getByLabel("Filter the inbox").fill("twin");
  await page.getByLabel("Order").selectOption("Newest first");
  await expect(page.getByLabel("Waiting requests").getByRole("listitem")).toHaveText([
    /Duplicate/,
    /No receipt/,
  ]);
  await page.getByLabel("Select all").check();
  await button(page, "Approve 2").click();
  await expect(dialog.getByRole("list", { name: "Warnings" })).toContainText("Duplicate");
  await page.goto("/inbox");
  await expect(button(page, "Approve")).toBeEnabled();
  // In a low window the warnings do not all fit, and the key that confirms first shows the rest.
  const size = page.viewportSize();
  await page.setViewportSize({ width: size.width, height: 400 });
  await page.getByLabel("Select all").check();
  await button(page, "Approve 40").click();
  const lastWarning = dialog.getByText("Duplicate");
  await expect(dialog.getByRole("button", { name: /more warning/ })).toBeVisible();
  await expect(lastWarning).not.toBeInViewport();
  await expect(async () => {
    await page.keyboard.press("Control+Enter");
    await expect(dialog.getByRole("button", { name: /^Approve \$/ })).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(lastWarning).toBeInViewport();
  await page.setViewportSize(size);
  await page.goto("/inbox");
  await expect(button(page, "Approve")).toBeEnabled();

  await page.keyboard.press("f");
  await expect(dialog).toContainText("Every check has run and passed");
  await page.keyboard.press("Control+Enter");
  await expect(page).toHaveTitle(/^\(4\) Inbox/);
  await expect(dialog).toBeHidden();
  for (const { title, findings } of faulty) {
    await expect(
      page.getByRole("article", { name: title }).getByText(findings[0].evidence).first(),
    ).toBeInViewport();
    await page.keyboard.press("r");
    await expect(dialog).toBeVisible();
    await page.keyboard.press("Control+Enter");
    await expect(dialog).toBeHidden();
  }
  await expect(page.getByText("You're all caught up")).toBeVisible();
});

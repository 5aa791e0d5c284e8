import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { button, confirmDialog, expect, test } from "./support/fixtures";

test("a manager approves, edits and rejects the example agent's tool calls", async ({ demo, open }) => {
  const env = { COUNTERSIGN_URL: demo.url, COUNTERSIGN_TOKEN: demo.demoToken("employee") };
  const command = ["--import=tsx", "examples/refund-agent.ts", "lead@example.com"];
  const agent = promisify(execFile)(process.execPath, command, { env, timeout: 60_000 });
  const page = await open(demo, "lead");
  await page.goto("/inbox");
  const details = page.getByRole("region", { name: "Details" });
  let answered = "none";
  async function openQuestion(order) {
    const link = page
      .getByRole("link", { name: /Refund agent/ })
      .and(page.locator(`:not([href="${answered}"])`));
    answered = await link.getAttribute("href", { timeout: 30_000 });
    await link.click();
    await expect(details).toContainText(order);
  }

  await openQuestion("A-1041");
  await details.getByRole("button", { name: /^Approve/ }).click();

  await openQuestion("A-1042");
  await details.getByRole("button", { name: /^Edit/ }).click();
  await details.getByLabel("Dollars").fill("9000");
  await button(details, "Approve with changes").click();
  await expect(details).toContainText(/5,?000/);
  await details.getByLabel("Dollars").fill("25");
  await button(details, "Approve with changes").click();

  await openQuestion("A-1043");
  await details.getByRole("button", { name: /^Reject/ }).click();
  await confirmDialog(page, "Reject", { Reason: "Past the return date" });

  expect((await agent).stdout.trim().split("\n")).toEqual([
    "Refunded $40 for order A-1041",
    "Refunded $25 for order A-1042",
    expect.stringMatching(/^Done\. Not refunded: .*Past the return date/),
  ]);
});

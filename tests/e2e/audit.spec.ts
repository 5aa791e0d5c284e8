import { spawnSync } from "node:child_process";
import { button, expect, test } from "./support/fixtures";

test("an auditor downloads a bundle, and the command verifies it with the key on screen", async ({
  demo,
  open,
}) => {
  const page = await open(demo, "auditor");
  await page.goto("/activity");
  await button(page, "Audit bundle").click();
  const dialog = page.getByRole("dialog");
  const fingerprint = await dialog.getByText(/^[\da-f]{64}$/).innerText();
  await dialog.getByLabel("First day").fill("2199-01-01");
  await expect(dialog.getByRole("alert")).toHaveText("The period cannot end before it starts.");
  await dialog.getByLabel("First day").fill("2020-01-01");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("link", { name: "Download" }).click(),
  ]);

  const file = await download.path();
  const verify = (key) =>
    spawnSync(process.execPath, ["dist/countersign.js", "verify", file, "--key", key], {
      encoding: "utf8",
      env: {},
    });
  const { status, stdout } = verify(fingerprint);
  expect(stdout).toMatch(/Period +2020-01-01 to.*Requests +[1-9].*The bundle is whole/s);
  expect(status).toBe(0);
  expect(verify("0".repeat(64)).status).toBe(1);
});

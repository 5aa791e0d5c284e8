import { readFileSync } from "node:fs";
import sharp from "sharp";
import { button, confirmDialog, expect, status, submitInBrowser } from "../e2e/support/fixtures";

const PASSWORD = "correct horse battery";
const RECEIPT = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400" font-family="sans-serif" font-size="36">
  <rect width="600" height="400" fill="#fff"/>
  <text x="40" y="80">Harbour Hotel</text><text x="40" y="160">2026-03-02</text>
  <text x="40" y="280">TOTAL</text><text x="380" y="280">1500.00</text>
</svg>`;

export function demoApi(folder, server) {
  const tokens = JSON.parse(readFileSync(folder.path("data-demo/demo-tokens.json"), "utf8"));
  return async (account, path, body) => {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${tokens[`${account}@example.com`]}` },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  };
}

/** A picture, so that the native image and text-recognition libraries must both load. */
export async function uploadReceipt(api) {
  const form = new FormData();
  form.set("file", new File([await sharp(Buffer.from(RECEIPT)).png().toBuffer()], "hotel.png"));
  const { id } = await api("employee", "/receipts", form);
  await expect
    .poll(async () => (await api("employee", `/receipts/${id}`)).reading, { timeout: 120_000 })
    .toMatchObject({ status: "done", total: "1500.00" });
  return id;
}

/** Sets up a company and leaves a request waiting. Resolves to the paths of it and of an approver's invitation. */
export async function setUpAndSubmit(page, server) {
  await expect.poll(server.output).toContain("/setup?token=");
  await page.goto(/http\S+\/setup\S+/.exec(server.output())[0]);
  await page.getByLabel("Company name").fill("Analytical Engines");
  await page.getByLabel("Your name").fill("Ada Lovelace");
  await page.getByLabel("Email").fill("ada@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create company").click();
  await expect(page.getByRole("heading", { name: "People" })).toBeVisible();
  await submitInBrowser(page, "Punch cards", "1500");
  const request = new URL(page.url()).pathname;
  await page.getByRole("link", { name: "Invite an approver" }).click();
  await confirmDialog(page, "Create invitation", { Name: "Grace Hopper", Email: "grace@example.com" });
  return { request, invitation: new URL(await page.getByLabel("Invitation link").inputValue()).pathname };
}

export async function joinAndApprove(page, { request, invitation }) {
  await page.goto(invitation);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Join").click();
  await page.waitForURL(/\/inbox/);
  await page.goto(request);
  await button(page, "Approve").click();
  await expect(status(page)).toContainText("Approved by finance");
}

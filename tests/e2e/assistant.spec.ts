import { randomBytes, randomUUID } from "node:crypto";
import sharp from "sharp";
import { connectAssistant } from "../assistants/connect";
import { button, confirmDialog, expect, field, test, unique } from "./support/fixtures";

test("an assistant files a receipt over MCP, and the manager sees who did", async ({ demo, open }) => {
  const page = await open(demo, "employee");
  await page.goto("/account");
  await button(page, "New token").click();
  await page.getByLabel("An AI assistant will use it").check();
  await expect(page.getByRole("checkbox", { name: /^(Decide|Manage)/ })).toHaveCount(0);
  await confirmDialog(page, "Create token", { "What is it for": "Desk helper" });
  const [url, token] = [
    await field(page, "MCP address").inputValue(),
    await field(page, "API token").inputValue(),
  ];
  expect(url).toBe(`${demo.url}/mcp`);
  expect((await fetch(url, { method: "POST", headers: { Origin: "http://127.0.0.1:1" } })).status).toBe(403);
  const { use } = await connectAssistant(url, token);

  // Larger than any other message may be.
  const raw = { width: 900, height: 900, channels: 3 };
  const file = (
    await sharp(randomBytes(900 * 900 * 3), { raw })
      .png()
      .toBuffer()
  ).toString("base64");
  const receipt = await use("upload_receipt", { file, fileName: "lunch.png" });
  expect(await use("get_receipt", { id: receipt.id })).toMatchObject({ fileName: "lunch.png" });
  const unfiled = async () => (await use("list_unfiled", { removed: false })).items.map(({ id }) => id);
  expect(await unfiled()).toContain(receipt.id);

  const [draftId, receiptIds, title] = [randomUUID(), [receipt.id], unique("Lunch")];
  await use("prepare_request", { draftId, receiptIds });
  const draft = await use("get_draft", { id: draftId });
  expect(draft.content.lines).toMatchObject([{ receiptIds }]);
  expect(await use("save_draft", { ...draft, content: { ...draft.content, title } })).toEqual({
    revision: 2,
  });
  const lines = [
    { amount: "20.00", date: new Date().toISOString().slice(0, 10), merchant: title, receiptIds },
  ];
  const { id } = await use("submit_request", { title, lines, draftId });
  expect(await unfiled()).not.toContain(receipt.id);

  const manager = await open(demo, "manager");
  await manager.goto(`/requests/${id}`);
  await expect(manager.getByText("“Desk helper” filed this in the requester's name")).toBeVisible();
  await expect(manager.getByText("Done by their assistant “Desk helper”")).toBeVisible();
  await manager.getByRole("button", { name: /^Approve/ }).click();
  await expect.poll(async () => (await use("get_request", { id })).status).toBe("approved");
});

import { expect, status, submitByApi, test } from "./support/fixtures";

test("a manager clears 40 cards from the keyboard alone", async ({ ownDemo: demo, open }) => {
  const requests = [];
  for (let count = 0; count < 40; count++) requests.push(await submitByApi(demo, "lead", "1500"));
  const page = await open(demo, "director");
  await page.goto("/");
  const { keyboard } = page;
  const shows = (index) => expect(page.getByRole("heading", { name: requests[index].title })).toBeVisible();
  const statusOf = async (index) =>
    (await demo.api("lead", "GET", `/requests/${requests[index].id}`)).body.status;
  await expect(page).toHaveTitle(/^\(40\) Inbox/);
  await shows(0);

  await keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Send back");
  await keyboard.press("Escape");
  await keyboard.press("a");
  await shows(1);
  await expect(page.getByText(`Approved #${requests[0].number}`)).toBeVisible();
  await keyboard.press("u");
  await shows(0);
  await expect(status(page)).toContainText("Do you approve?");
  await expect(page.getByLabel("Waiting requests").getByRole("link").first()).toContainText(
    requests[0].title,
  );
  await keyboard.press("r");
  await keyboard.type("A reason, with a, r and s in it");
  await keyboard.press("Control+Enter");
  await shows(1);
  await keyboard.press("s");
  await keyboard.type("Who came?");
  await keyboard.press("Control+Enter");
  await shows(2);
  await keyboard.press("e");
  await keyboard.press("Control+a");
  await keyboard.type("1200");
  await keyboard.press("Enter");
  await shows(3);

  // The card in view is withdrawn. It stays in view, and the key that was meant for it hits nothing.
  await demo.api("lead", "POST", `/requests/${requests[3].id}/withdraw`, { version: 1 });
  await expect(status(page)).toContainText("Withdrawn");
  await keyboard.press("a");
  await keyboard.press("j");
  await shows(4);
  for (let step = 0; step < 25; step++) await keyboard.press("Shift+J");
  await expect(page.getByText("26 selected")).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`selected=.*${requests[29].number}v1`));
  await page.reload();
  await expect(page.locator("fieldset:disabled")).toHaveCount(0);
  await keyboard.press("Shift+A");
  await expect(page.getByRole("dialog")).toContainText("Approve 26 requests");
  // None has a receipt, so the key pages through 26 warnings before it confirms.
  const confirm = page.getByRole("dialog").locator("[type=submit]");
  await expect(confirm).toHaveText(/Show (1\d|2[0-5]) more warnings/);
  for (let label = await confirm.textContent(); label.includes("Show"); label = await confirm.textContent()) {
    await keyboard.press("Control+Enter");
    await expect(confirm).not.toHaveText(label);
  }
  await keyboard.press("Control+Enter");
  await expect(page).toHaveTitle(/^\(10\)/);
  await expect(page.getByRole("dialog")).toBeHidden();
  await shows(30);
  await keyboard.press("j");
  await keyboard.press("Control+k");
  await keyboard.type("previous request");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await expect(page.getByRole("dialog").getByRole("combobox")).toHaveValue("previous request");
  await keyboard.press("Enter");
  for (let index = 30; index < 40; index++) {
    await shows(index);
    await keyboard.press("a");
  }
  await expect(page.getByText("You're all caught up")).toBeVisible();

  // One that arrives in the empty inbox is shown, but takes no key until it is chosen.
  requests.push(await submitByApi(demo, "lead", "1500"));
  await shows(40);
  await keyboard.press("a");
  await keyboard.press("j");
  await keyboard.press("r");
  await keyboard.press("Control+Enter");
  await expect(page).toHaveTitle(/^Inbox/);
  expect(await Promise.all(requests.map((_, index) => statusOf(index)))).toEqual([
    "rejected",
    "changes_requested",
    "approved",
    "withdrawn",
    ...Array(36).fill("approved"),
    "rejected",
  ]);
});

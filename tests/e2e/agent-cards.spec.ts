import AxeBuilder from "@axe-core/playwright";
import { startProduct } from "../support/product";
import { button, card, expect, field, status, submitByApi, test, unique } from "./support/fixtures";

async function post(demo, value, account = "director") {
  const body = { threadId: unique("Thread"), interruptId: "1", value, ask: [`${account}@example.com`] };
  const posted = await demo.api("employee", "POST", "/interrupts", body);
  expect(posted.status, posted.body.detail).toBe(201);
  return `/interrupts/${posted.body.id}`;
}

const resumeOf = async (demo, path) => (await demo.api("employee", "GET", `${path}?wait=20`)).body.resume;

test("agents' cards arrive live, take the same keys, and stay out of bulk approval and Undo", async ({
  ownDemo: demo,
  open,
}) => {
  const request = await submitByApi(demo, "lead", "1500");
  const page = await open(demo, "director");
  const { keyboard } = page;
  await page.goto("/inbox");
  const markup = "<img src=/loaded> ![x](/loaded)";
  const argsSchema = { properties: { amount: { type: "number", maximum: 100 } } };
  const batch = await post(demo, {
    actionRequests: [80, 90].map((amount) => ({
      name: "issue_refund",
      args: { amount },
      description: markup,
    })),
    reviewConfigs: [{ actionName: "issue_refund", allowedDecisions: ["edit", "reject"], argsSchema }],
  });
  const plain = await post(demo, "Close the ticket?");
  await expect(page).toHaveTitle(/^\(3\) Inbox/);
  await page.getByLabel("Select all").check();
  await expect(page.getByText("1 selected")).toBeVisible();
  await keyboard.press("a");
  await expect(page.getByText(`Approved #${request.number}`)).toBeVisible();

  await card(page, "Issue refund").click();
  const detail = page.getByRole("article");
  await expect(detail.getByText(markup, { exact: true })).toHaveCount(2);
  await expect(button(detail, "Approve").or(detail.locator("img"))).toHaveCount(0);
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);
  await keyboard.press("e");
  await field(detail, "Amount").fill("120");
  await keyboard.press("Enter");
  await expect(detail.getByText("1 of 2 chosen")).toBeVisible();
  await keyboard.press("r");
  await field(page, "Reason (optional)").fill("Too late");
  await keyboard.press("Control+Enter");
  await expect(button(detail, "Send 2 answers")).toBeFocused();
  await keyboard.press("Enter");
  await expect(detail.getByText("Enter 100 or less.")).toBeVisible();
  await field(detail, "Amount").fill("60.5");
  await keyboard.press("Enter");
  await button(detail, "Send 2 answers").click();
  expect(await resumeOf(demo, batch)).toEqual({
    decisions: [
      { type: "edit", editedAction: { name: "issue_refund", args: { amount: 60.5 } } },
      { type: "reject", message: "Too late" },
    ],
  });

  await expect(button(detail, "Yes")).toBeVisible();
  await keyboard.press("a");
  expect(await resumeOf(demo, plain)).toBe(true);
  await expect(page.getByText("You're all caught up")).toBeVisible();
  await keyboard.press("u");
  await expect(page.getByText("There is nothing to undo")).toBeVisible();
  await page.getByRole("tab", { name: "Decided" }).click();
  await page.getByRole("link", { name: "Issue refund" }).click();
  await expect(status(page)).toContainText("Answered by");
  await expect(page.getByLabel("Events")).toContainText("Amount: 80 → 60.5");
});

test("a wait is woken by another server's answer, and ends when its own server stops", async ({ demo }, {
  project,
}) => {
  test.skip(project.name === "embedded", "One process holds the embedded database.");
  const { PORT: _, ...settings } = demo.settings;
  const second = await startProduct("demo", settings);
  const [answered, left] = [await post(demo, "Go on?", "priya"), await post(demo, "Go on?", "priya")];
  const [woken, cutShort] = [answered, left].map((path) => second.api("employee", "GET", `${path}?wait=60`));
  try {
    // This one began after the others, so they are waiting by the time that it ends.
    expect((await second.api("employee", "GET", `${left}?wait=0.3`)).body.status).toBe("pending");
    await demo.api("priya", "POST", `${answered}/answer`, { resume: false });
    expect((await woken).body).toMatchObject({ status: "answered", resume: false });
  } finally {
    await second.stop();
  }
  expect(await cutShort).toMatchObject({ status: 200, body: { status: "pending" } });
});

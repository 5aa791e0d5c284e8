import {
  button,
  card,
  confirmDialog,
  expect,
  fillRequest,
  loseAnswers,
  openCard,
  status,
  submitByApi,
  submitInBrowser,
  test,
  unique,
} from "./support/fixtures";

test("two browsers walk $500, $1,500 approved and $1,500 rejected, with no reload @both", async ({
  demo,
  open,
}) => {
  const employee = await open(demo, "employee");
  const manager = await open(demo, "manager");
  await manager.goto("/");
  const [small, approved, rejected] = ["Taxi", "Conference", "Gadget"].map(unique);

  await submitInBrowser(employee, small, "500");
  await expect(status(employee)).toContainText("Auto-approved (Small amount)");

  await submitInBrowser(employee, approved, "1,500");
  await expect(status(employee)).toContainText("Waiting on Marcus Oyelaran");
  await openCard(manager, approved);
  await expect(card(manager, small)).toHaveCount(0);
  await expect(status(manager)).toContainText(
    "Amount $1,500.00 is over the $1,000.00 limit. Do you approve?",
  );
  await button(manager, "Approve").click();
  await expect(status(employee)).toContainText("Approved by manager");
  await expect(card(manager, approved)).toHaveCount(0);

  await submitInBrowser(employee, rejected, "$1,500.00");
  await openCard(manager, rejected);
  await button(manager, "Reject").click();
  await confirmDialog(manager, "Reject", { Reason: "<b>Not</b> in the plan" });
  await expect(status(employee)).toContainText("Rejected by manager");
  await expect(status(employee)).toContainText("<b>Not</b> in the plan");

  await manager.getByRole("tab", { name: "Decided" }).click();
  await expect(card(manager, approved)).toContainText("Approved");
  await expect(card(manager, rejected)).toContainText("Rejected");
});

test("a bad amount gets a message at its field, and the form keeps what was typed", async ({
  demo,
  open,
}) => {
  const page = await open(demo, "employee");
  await page.goto("/");
  const title = unique("Dinner");
  const amount = page.getByLabel("Amount", { exact: true });
  await fillRequest(page, title, "");
  const refusals = {
    "": /Enter an amount/,
    0: /must not be zero/,
    "-0": /must not be zero/,
    abc: /must be a number/,
    "12,50": /must be a number/,
    "1.005": /2 decimal/,
    "99999999999999": /too large/,
  };
  for (const [typed, message] of Object.entries(refusals)) {
    await amount.fill(typed);
    await button(page, "Submit request").click();
    await expect(amount).toHaveAccessibleDescription(message);
    await expect(amount).toHaveValue(typed);
    await expect(page.getByLabel("Title")).toHaveValue(title);
  }
  await amount.fill(" 1500 ");
  await expect(page.getByRole("region", { name: "What happens next" })).toContainText("Marcus Oyelaran");
  await button(page, "Submit request").click();
  await expect(page.getByRole("article", { name: title })).toContainText("$1,500.00");
});

test("a German browser types and sees decimal commas", async ({ demo, open }) => {
  const page = await open(demo, "colleague", { locale: "de-DE" });
  await submitInBrowser(page, unique("Messe"), "1.234,56");
  await expect(page.getByRole("list", { name: "Expenses" })).toContainText("1.234,56");
  const { body } = await demo.api("colleague", "GET", new URL(page.url()).pathname);
  expect(body.total.amount).toBe("1234.56");
});

test("a date is the same day in Los Angeles and in Auckland", async ({ demo, open }) => {
  const { id } = await submitByApi(demo, "employee", "20", { date: "2023-02-17" });
  for (const timezoneId of ["America/Los_Angeles", "Pacific/Auckland"]) {
    const page = await open(demo, "employee", { timezoneId });
    await page.goto(`/requests/${id}`);
    await expect(page.getByRole("list", { name: "Expenses" })).toContainText("Feb 17, 2023");
  }
});

test("sending again after a lost answer makes one request", async ({ demo, open }) => {
  const page = await open(demo, "employee");
  const title = unique("Flight");
  // The form's own saving of its draft would find out by itself that the request was made.
  await page.context().route("**/*", (route) => {
    const isAboutDraft =
      route.request().url().includes("/drafts/") || route.request().postData()?.includes('"content"');
    return isAboutDraft ? route.abort() : route.fallback();
  });
  await fillRequest(page, title, "1500");
  await loseAnswers(page, '"draftId"');
  await button(page, "Submit request").click();
  await expect(page.getByRole("alert").filter({ hasText: "did not answer" })).toBeVisible();
  await page.unrouteAll();
  await button(page, "Submit request").click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
  expect((await demo.api("employee", "GET", `/requests?q=${title}`)).body.items).toHaveLength(1);
});

test("someone who decides second is told who came first", async ({ demo, open }) => {
  const { id, title, version } = await submitByApi(demo, "director", "5000");
  const page = await open(demo, "treasury");
  await page.goto("/");
  await openCard(page, title);
  await button(page, "Reject").click();
  await demo.api("finance", "POST", `/requests/${id}/decisions`, { type: "approve", version });
  await button(page.getByRole("dialog"), "Reject").click();
  await expect(page.getByRole("dialog")).toContainText("Farah Haddad (finance@example.com) already approved");
});

test("a double click approves one card", async ({ demo, open }) => {
  const [first, second] = [
    await submitByApi(demo, "colleague", "1500"),
    await submitByApi(demo, "colleague", "1600"),
  ];
  const page = await open(demo, "lead");
  await page.goto("/");
  await openCard(page, first.title);
  await button(page, "Approve").hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByRole("heading", { name: second.title })).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Reject").click();
  await confirmDialog(page, "Reject");
  expect((await demo.api("lead", "GET", `/requests/${second.id}`)).body.status).toBe("rejected");
});

test("eight tabs share one event stream, and all stay live", async ({ demo, open }) => {
  const first = await open(demo, "manager");
  await first.goto("/");
  const tabs = [];
  for (let i = 0; i < 7; i++) {
    tabs.push(await first.context().newPage());
    await tabs[i].goto("/inbox");
  }
  await first.close();
  const { title } = await submitByApi(demo, "employee", "1500");
  for (const tab of tabs) await expect(card(tab, title)).toBeVisible();
});

test("a paused request survives kill -9, and open pages catch up", async ({ demo, open }) => {
  const employee = await open(demo, "employee");
  const manager = await open(demo, "manager");
  await manager.goto("/");
  const title = unique("Laptop");
  await submitInBrowser(employee, title, "1500");
  await openCard(manager, title);

  await employee.context().setOffline(true);
  await demo.stop("SIGKILL");
  await expect(manager.getByText("Reconnecting")).toBeVisible();
  await demo.start();
  await button(manager, "Approve").click();
  await expect(card(manager, title)).toHaveCount(0);

  await expect(status(employee)).toContainText("Waiting on");
  await employee.context().setOffline(false);
  await expect(status(employee)).toContainText("Approved by manager");
  await expect(employee.getByText("Reconnecting")).toBeHidden();
});

test("pages turn away strangers, and sign-in returns to where one was going", async ({ demo, open }) => {
  const { id, title } = await submitByApi(demo, "employee", "1500");
  const page = await open(demo);
  await page.goto(`/requests/${id}`);
  await page.getByRole("button", { name: "colleague@example.com" }).click();
  await expect(page.getByText("not yours to see")).toBeVisible();
  expect(page.url()).toContain(id);
  expect(await page.content()).not.toContain(title);
  for (const path of ["/people", "/policy", "/budgets", "/stuck", "/activity", "/settings"]) {
    await page.goto(path);
    await expect(page.getByText("You don't have access")).toBeVisible();
  }
  await page.goto("/sign-in?next=//127.0.0.1:1/");
  await page.getByRole("button", { name: "colleague@example.com" }).click();
  await expect(page).toHaveURL(`${demo.url}/requests`);
});

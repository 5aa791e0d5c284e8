import { button, confirmDialog, expect, field, status, submitByApi, test } from "./support/fixtures";

test("a recovered account decides nothing until a second person confirms it, and neither does a new email apply", async ({
  ownDemo: demo,
  open,
}) => {
  const { id } = await submitByApi(demo, "employee", "1500");
  const admin = await open(demo, "admin");
  await admin.goto("/people");
  await button(admin, "More for Marcus Oyelaran").click();
  await button(admin, "Recovery link for Marcus Oyelaran").click();
  await confirmDialog(admin, "Create recovery link");
  const link = await field(admin.getByRole("dialog"), "Recovery link").inputValue();
  await admin.keyboard.press("Escape");

  const manager = await open(demo);
  await manager.goto(link);
  await field(manager, "New password").fill("a kettle of plums");
  await button(manager, "Set password").click();
  await expect(manager.getByText("Your password is changed")).toBeVisible();
  await field(manager, "Email").fill("manager@example.com");
  await field(manager, "Password").fill("a kettle of plums");
  await button(manager, "Sign in").click();
  await expect(manager.getByText("Your decisions, bank changes and new tokens are on hold")).toBeVisible();
  await manager.goto(`/requests/${id}`);
  await button(manager, "Approve").click();
  await expect(status(manager).getByRole("alert")).toContainText("until a second person confirms");
  await expect(admin.getByText("was recovered with a link")).toBeVisible();
  await expect(button(admin, "Check and confirm")).toHaveCount(0);

  const director = await open(demo, "director");
  await director.goto("/");
  await button(director, "Check and confirm").click();
  await confirmDialog(director, "Yes, I have asked them");
  await button(manager, "Approve").click();
  await expect(status(manager)).toContainText("Approved by manager");

  await button(admin, "Change email for Marcus Oyelaran").click();
  await confirmDialog(admin, "Ask for confirmation", { "New email": "marcus@example.com" });
  await expect(button(admin, "Keep old email")).toBeVisible();
  await expect(button(admin, "Confirm new email")).toHaveCount(0);
  await button(manager, "Confirm new email").click();
  await confirmDialog(manager, "Confirm new email");
  await expect(admin.getByText("marcus@example.com", { exact: true })).toBeVisible();
});

test("an admin corrects and deletes an invitation, and sees what a deactivation moves", async ({
  ownDemo: demo,
  open,
}) => {
  const admin = await open(demo, "admin");
  const dialog = admin.getByRole("dialog");
  const row = (name) =>
    admin
      .getByRole("list", { name: "People" })
      .getByRole("listitem")
      .filter({ has: admin.getByText(name, { exact: true }) });
  await admin.goto("/people");
  await button(admin, "Invite").click();
  await field(dialog, "Name").fill("Ada Lim");
  await field(dialog, "Email").fill("ada@exmaple.com");
  await button(dialog, "Create invitation").click();
  const astray = await field(dialog, "Invitation link").inputValue();
  await button(dialog, "Done").click();

  await button(admin, "Correct email for Ada Lim").click();
  await field(dialog, "Email").fill("ada@example.com");
  await button(dialog, "Save and create link").click();
  const corrected = await field(dialog, "Invitation link").inputValue();
  await button(dialog, "Done").click();
  await expect(row("Ada Lim")).toContainText("ada@example.com");
  const greets = async (link) => (await (await fetch(link)).text()).includes("Ada Lim");
  expect([await greets(astray), await greets(corrected)]).toEqual([false, true]);

  await button(admin, "Delete invitation for Ada Lim").click();
  await confirmDialog(admin, "Delete invitation");
  await expect(row("Ada Lim")).toHaveCount(0);
  expect(await greets(corrected)).toBe(false);

  await submitByApi(demo, "employee", "1500");
  await button(admin, "Deactivate Marcus Oyelaran").click();
  await expect(dialog).toContainText("will wait for Diane Whitlock instead");
  await confirmDialog(admin, "Deactivate");
  await expect(row("Emma Castillo")).toContainText("Needs a new manager");
});

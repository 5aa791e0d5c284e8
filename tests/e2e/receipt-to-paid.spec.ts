import { printReceipt } from "@/prisma/demo/print-receipt";
import { linkIn } from "../support/mail-server";
import { button, confirmDialog, download, expect, status, test } from "./support/fixtures";

test("a receipt goes from upload to paid and booked, with mail at each turn", async ({
  mailingDemo: { product, mail },
  open,
}) => {
  const nextMail = async (account, words) => {
    const find = () => mail.to(account).find(({ subject }) => subject.includes(words));
    await expect.poll(find).toBeDefined();
    return find();
  };
  const employee = await open(product, "employee", { viewport: { width: 360, height: 740 } });
  await employee.goto("/account");
  await button(employee, "Change").click();
  await confirmDialog(employee, "Save", {
    Account$: { option: "US bank account" },
    Routing: "123456780",
    "Account number": "5550 1234",
  });
  await expect(employee.getByRole("region", { name: "Reimbursement" })).toContainText("Checking •• 1234");
  await nextMail("employee", "bank details were changed");

  await employee.goto("/requests/new");
  const today = await employee.getByLabel("Date").inputValue();
  const pdf = await printReceipt("Copper Kettle", "Banquet", today, { amount: "1500.00", currency: "USD" });
  const [chooser] = await Promise.all([
    employee.waitForEvent("filechooser"),
    button(employee, "Take a photo").click(),
  ]);
  await chooser.setFiles({
    name: pdf.name,
    mimeType: "application/pdf",
    buffer: Buffer.from(await pdf.arrayBuffer()),
  });
  await expect(employee.getByLabel("Amount", { exact: true })).toHaveValue("1,500.00", { timeout: 90_000 });
  await button(employee, "Submit request").click();
  await expect(status(employee)).toContainText("Waiting on Marcus");

  // Forwarded, the link shows a colleague nothing. For the manager it leads through sign-in to a confirmation.
  const link = linkIn(await nextMail("manager", "$1,500.00 for “Copper Kettle”"), "Approve");
  const colleague = await open(product, "colleague");
  await colleague.goto(link);
  await expect(colleague.getByText("Nothing here")).toBeVisible();
  const manager = await open(product);
  await manager.goto(link);
  await manager.getByRole("button", { name: "manager@example.com" }).click();
  await expect(button(manager, "Approve $1,500.00")).toBeVisible();
  await expect(status(employee)).toContainText("Waiting on Marcus");
  await confirmDialog(manager, "Approve $1,500.00");
  await nextMail("employee", "was approved");

  const finance = await open(product, "finance");
  await finance.goto("/");
  await finance.getByRole("link", { name: "Payouts" }).click();
  await finance.getByLabel("Select Copper Kettle").check();
  await button(finance, "Pay $1,500.00").click();
  await expect(finance.getByRole("dialog")).toContainText("Emma Castillo: New bank details");
  await confirmDialog(finance, "Make the payout");
  expect(await download(finance, "Download NACHA")).toMatch(/^62212345678055501234 +0000150000/m);
  await expect(status(finance)).toContainText("Mark it paid once");
  await button(finance, "Mark paid").click();
  await expect(finance.getByRole("dialog")).toContainText("has not come yet");
  await confirmDialog(finance, "Mark paid anyway");
  await expect(status(employee)).toContainText("It was paid");
  await nextMail("employee", "was paid");
  await employee.goto("/notifications");
  await expect(employee.getByRole("list", { name: "Notifications" })).toContainText(
    "“Copper Kettle” was paid",
  );

  await manager.goto(link);
  await expect(manager.getByText(/You already approved this request on .* It has been paid/)).toBeVisible();
  await expect(manager.getByRole("dialog")).toBeHidden();
  expect(mail.to("manager").filter(({ subject }) => subject.includes("Copper"))).toHaveLength(1);

  await finance.getByRole("link", { name: "Finance", exact: true }).click();
  await finance.getByRole("link", { name: "Accounting" }).click();
  await finance.getByRole("link", { name: "Close the month" }).click();
  await finance.getByLabel("Last day to close").fill(today);
  await expect(finance.getByRole("row", { name: /Uncategorised.*1,388.89/ })).toBeVisible();
  await expect(finance.getByRole("row", { name: /Tax paid.*111.11/ })).toBeVisible();
  await finance.getByRole("button", { name: /^Close through/ }).click();
  await confirmDialog(finance, "Close the books");
  await button(finance, "Export closed period 2").click();
  expect(await download(finance, "CSV of closed period 2")).toMatch(/payment,1000,Bank,,1500.00/);
  await finance.keyboard.press("Escape");
  await finance.getByRole("link", { name: "Reports" }).click();
  await finance.getByRole("link", { name: "No category $1,500.00" }).click();
  await expect(finance.getByRole("list", { name: "Expenses" }).getByRole("listitem")).toHaveText([
    /Copper Kettle/,
  ]);
  expect((await download(finance, "CSV of these expenses")).trim().split("\r\n")).toHaveLength(2);

  await mail.stop();
  const admin = await open(product, "admin");
  await admin.goto("/deliveries");
  await button(admin, "Send a test email").click();
  const delivery = admin.getByRole("listitem").filter({ hasText: "A test from Countersign" });
  await expect(delivery).toContainText("ECONNREFUSED");
  await mail.start();
  await button(delivery, "Retry").click();
  await nextMail("admin", "A test");
});

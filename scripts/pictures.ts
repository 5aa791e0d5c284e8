import type { Locator, Page } from "@playwright/test";
import { printReceipt } from "@/prisma/demo/print-receipt";

export interface Picture {
  /** The demo account that sees it. */
  account: string;
  path: string;
  window?: { width: number; height: number };
  margin?: number;
  /** Brings the page to the state that the manual describes, and returns the parts to keep. */
  show(page: Page): Promise<Locator[]>;
}

const heading = (page: Page): Locator => page.locator("main header").first();
const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name }).first().click();
const follow = (page: Page, name: string): Promise<void> => page.getByRole("link", { name }).first().click();
const whole = async (page: Page): Promise<Locator[]> => [
  heading(page),
  page.locator("main header + div").first(),
];

async function upload(page: Page, file: File): Promise<void> {
  const buffer = Buffer.from(await file.arrayBuffer());
  await page
    .locator("main input[type=file]:not([capture])")
    .first()
    .setInputFiles({ name: file.name, mimeType: file.type, buffer });
}

async function dropReceipt(page: Page, merchant: string, item: string, amount: string): Promise<void> {
  const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  await upload(page, await printReceipt(merchant, item, yesterday, { amount, currency: "USD" }));
  await page.getByText("Read from the receipt").waitFor();
}

const STATEMENT = `Date,Description,Amount
03/04/2026,Juniper Coffee,-4.80
05/04/2026,Seaboard Rail,-62.00
`;

export const PICTURES: Record<string, Picture> = {
  inbox: {
    account: "manager",
    path: "/inbox",
    window: { width: 1280, height: 690 },
    async show(page) {
      await follow(page, "Renewal visit to Halvorsen Foods");
      await page.getByRole("heading", { name: "Renewal visit to Halvorsen Foods" }).waitFor();
      return [];
    },
  },
  agent: {
    account: "manager",
    path: "/inbox",
    window: { width: 1280, height: 760 },
    async show(page) {
      await follow(page, "Refund agent");
      return [page.getByRole("article").first()];
    },
  },
  people: {
    account: "admin",
    path: "/people",
    margin: 12,
    show: async (page) => [
      heading(page),
      page.getByRole("listitem").filter({ hasText: "finance@example.com" }),
    ],
  },
  unfiled: { account: "employee", path: "/unfiled", show: whole },
  split: {
    margin: 0,
    account: "auditor",
    path: "/requests?q=Vermont",
    async show(page) {
      await follow(page, "Distributor day in Vermont");
      return [
        page.getByRole("listitem").filter({ hasText: "The minibar was mine" }),
        page.getByRole("listitem").filter({ hasText: "Noor Aziz" }),
      ];
    },
  },
  import: {
    account: "employee",
    path: "/unfiled/import",
    async show(page) {
      await upload(page, new File([STATEMENT], "April.csv"));
      await page.getByLabel("Dates").selectOption("dmy");
      await page.getByText("Seaboard Rail").waitFor();
      return whole(page);
    },
  },
  policy: {
    account: "admin",
    path: "/policy",
    async show(page) {
      await press(page, "Edit policy");
      return whole(page);
    },
  },
  cards: {
    account: "finance",
    path: "/cards",
    async show(page) {
      await follow(page, "Company cards.csv");
      return [heading(page), region(page, "Holders")];
    },
  },
  payouts: {
    account: "finance",
    path: "/payouts",
    show: async (page) => [heading(page), region(page, "To pay in USD")],
  },
  close: { account: "finance", path: "/books/close", show: whole },
  export: {
    account: "finance",
    path: "/books",
    margin: 0,
    async show(page) {
      await press(page, /^Export closed period|^Export$/);
      await page.getByRole("dialog").getByText("QuickBooks Online").first().waitFor();
      return [page.getByRole("dialog")];
    },
  },
  reports: {
    account: "finance",
    path: "/reports",
    window: { width: 1280, height: 1600 },
    margin: 12,
    show: async (page) => [heading(page), region(page, "By category")],
  },
  evidence: {
    account: "auditor",
    path: "/activity",
    margin: 0,
    async show(page) {
      await press(page, "Audit bundle");
      return [page.getByRole("dialog")];
    },
  },
  // These leave drafts and receipts behind, so they come last.
  "new-request": {
    account: "employee",
    path: "/requests/new",
    async show(page) {
      await dropReceipt(page, "Lakeline Air", "Return flight", "812.30");
      await page.getByLabel("Title").fill("Renewal visit to Halvorsen Foods");
      return [heading(page), page.getByText("Read from the receipt")];
    },
  },
  receipt: {
    account: "colleague",
    path: "/requests/new",
    async show(page) {
      await dropReceipt(page, "Juniper Coffee", "Coffee and cake", "21.60");
      return [page.getByText("Merchant as printed"), page.getByLabel("Paid by")];
    },
  },
};

// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from its pattern

import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { signIn } from "../../access/http";
import { startMailServer } from "../../support/mail-server";
import { createDatabase } from "../../support/postgres-server";
import { startProduct } from "../../support/product";

export { expect };

/** Runs the product on a new database of the project's kind, and clears up after it. */
export async function withProduct(command, projectName, use, extra = {}) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), "countersign-e2e-"));
  // The sample company is made once for each kind of database, and copied.
  if (command === "demo") cpSync(join(process.env.TEST_DEMOS, projectName), DATA_DIR, { recursive: true });
  const template = command === "demo" ? "demo" : undefined;
  const DATABASE_URL =
    projectName === "server" ? await createDatabase(process.env.TEST_POSTGRES_URL, template) : undefined;
  const product = await startProduct(command, { DATA_DIR, DATABASE_URL, ...extra });
  await use(product);
  await product.stop();
  rmSync(DATA_DIR, { recursive: true });
  expect(product.output()).not.toMatch(/"level":50|Error/);
}

export const test = base.extend({
  /** The demo company, shared by a worker's tests. Those that change its people or rules use `ownDemo`. */
  demo: [
    ({}, use, { project }) => withProduct("demo", project.name, use),
    { scope: "worker", timeout: 120_000 },
  ],
  ownDemo: ({}, use, { project }) => withProduct("demo", project.name, use),
  async mailingDemo({}, use, { project }) {
    const mail = await startMailServer();
    await withProduct("demo", project.name, (product) => use({ product, mail }), { SMTP_URL: mail.url });
    await mail.stop();
  },
  emptyInstall: ({}, use, { project }) => withProduct("start", project.name, use),

  /** Opens a blank tab in a browser of its own, signed in to a demo account if one is named. A console error fails the test. */
  async open({ browser }, use) {
    const errors = [];
    const contexts = [];
    await use(async (product, account, options = {}) => {
      const context = await browser.newContext({ baseURL: product.url, ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => {
        // The browser logs each refused or cut request, which tests cause on purpose.
        if (message.type() === "error" && !message.text().startsWith("Failed to load"))
          errors.push(message.text());
      });
      if (account) {
        const [name, value] = (await signIn(product.url, account)).Cookie.split("=");
        await context.addCookies([{ name, value, url: product.url, httpOnly: true, sameSite: "Lax" }]);
      }
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});

export const unique = (words) => `${words} ${randomUUID().slice(0, 6)}`;
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const status = (page) => page.getByRole("region", { name: "Status" });
export const card = (page, title) =>
  page.getByLabel(/^(Waiting|Decided) requests$/).getByRole("link", { name: title });

export async function fillRequest(page, title, amount) {
  await page.goto("/requests/new");
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("Amount", { exact: true }).fill(amount);
  await page.getByLabel("Merchant").fill(unique("Shop"));
}

export async function submitInBrowser(page, title, amount) {
  await fillRequest(page, title, amount);
  await button(page, "Submit request").click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}

export async function submitByApi(product, account, amount, line = {}, extra = {}) {
  const date = new Date().toISOString().slice(0, 10);
  const lines = [{ amount, currency: "USD", date, merchant: unique("Shop"), ...line }];
  const { status, body } = await product.api(account, "POST", "/requests", {
    title: unique("Trip"),
    lines,
    ...extra,
  });
  expect(status, body.detail).toBe(201);
  return body;
}

export async function openCard(page, title) {
  // Until React has taken the link over, it leads to the request's own page.
  const isLive = (link) => Object.keys(link).some((key) => key.startsWith("__reactProps"));
  await expect.poll(() => card(page, title).evaluate(isLive)).toBe(true);
  await card(page, title).click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
}

/** Fills a dialog's fields by their labels, confirms it, and waits for the server to agree. */
export async function confirmDialog(page, confirm, fields = {}) {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog.getByLabel(new RegExp(`^${label}`));
    await (value.option ? field.selectOption({ label: value.option }) : field.fill(value));
  }
  await button(dialog, confirm).click();
  await expect(button(dialog, confirm)).toBeHidden();
}

export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const file = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await file.path(), "utf8");
}

export async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

/** The server gets each server action whose body holds these words, and the browser never hears back. */
export function loseAnswers(page, words) {
  return page.route("**/*", async (route) => {
    const request = route.request();
    if (!request.headers()["next-action"] || !request.postData()?.includes(words)) return route.fallback();
    await route.fetch();
    await route.abort();
  });
}

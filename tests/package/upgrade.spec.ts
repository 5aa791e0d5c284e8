// Release 0.1.0's own code makes a company, and the working tree's launcher opens it.
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { checkOutRelease } from "../bench/check-out-release";
import { expect, status, test } from "../e2e/support/fixtures";
import { startMailServer } from "../support/mail-server";
import { createDatabase, startPostgres } from "../support/postgres-server";
import { launch, startProduct } from "../support/product";
import { expectSameRows } from "./expect-same-rows";
import { openFolder } from "./folder";
import { readTables } from "./read-tables";

const cleanUps = [];
const cleanUp = (step) => cleanUps.unshift(step);
let root;
let release;
let postgres;

test.beforeAll(() => {
  root = mkdtempSync(join(tmpdir(), "countersign-upgrade-"));
  cleanUp(() => rmSync(root, { recursive: true }));
  postgres = startPostgres();
  cleanUp(() => postgres.stop());
  release = checkOutRelease(cleanUp);
  copyFileSync(join(import.meta.dirname, "old-company.ts"), join(release, "bin/old-company.ts"));
  buildSync({
    absWorkingDir: release,
    entryPoints: ["bin/countersign.ts", "bin/receipt-worker.ts", "bin/old-company.ts"],
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    alias: { "next-intl": "use-intl/core" },
    outdir: "dist",
  });
});
test.afterAll(async () => {
  for (const step of cleanUps) await step();
});

async function newInstall(kind) {
  const DATA_DIR = join(mkdtempSync(join(root, `${kind}-`)), "data");
  return kind === "server" ? { DATA_DIR, DATABASE_URL: await createDatabase(postgres.url) } : { DATA_DIR };
}

async function makeOldCompany(install) {
  const [bundle, notes, backup] = ["audit.zip", "notes.json", "0.1.0.backup"].map((name) =>
    join(install.DATA_DIR, "..", name),
  );
  const mail = await startMailServer();
  cleanUp(() => mail.stop());
  const folder = openFolder(release, { ...install, SMTP_URL: mail.url });
  await folder.run("node", "dist/old-company.js", bundle, notes);
  await folder.run("node", "dist/countersign.js", "backup", backup);
  const tables = await readTables(install);
  const old = { ...JSON.parse(readFileSync(notes, "utf8")), bundle, backup, mail, tables };
  expect(old.unread.reading.status).toBe("pending");
  expect(mail.received).toEqual([]);
  return old;
}

async function succeed(command, settings, ...args) {
  const { code, output } = await launch(command, settings, ...args).exited;
  expect(code, output).toBe(0);
}

async function withDemo(install, { mail }, use) {
  const product = await startProduct("demo", { ...install, SMTP_URL: mail.url });
  await use(product).finally(() => product.stop());
  expect(product.output()).not.toMatch(/"level":[45]0|Error/);
}

async function expectWhole(install, old, open) {
  const tokenOf = (account) => old.tokens[`${account}@example.com`];
  await withDemo(install, old, async (product) => {
    async function download(path, token = tokenOf("finance")) {
      const headers = { Authorization: `Bearer ${token}` };
      const response = await fetch(`${product.url}/api/v1${path}`, { headers });
      expect(response.status, path).toBe(200);
      return Buffer.from(await response.arrayBuffer());
    }
    for (const [email, token] of Object.entries(old.tokens))
      expect((await product.api(token, "GET", "/me")).body).toMatchObject({ email });

    const reading = async () =>
      (await product.api(tokenOf("employee"), "GET", `/receipts/${old.unread.id}`)).body.reading;
    await expect.poll(reading, { timeout: 60_000 }).toMatchObject({ status: "done", total: "1500.00" });
    await expect
      .poll(() => old.mail.to("manager").map(({ text }) => text), { timeout: 60_000 })
      .toContainEqual(expect.stringContaining(old.paused.title));

    for (const { id, ownerId, hash, reading } of old.tables.receipt) {
      const token = old.tokens[old.tables.person.find((person) => person.id === ownerId).email];
      const file = await download(`/receipts/${id}/file`, token);
      expect(createHash("sha256").update(file).digest("base64url")).toBe(hash);
      await download(`/receipts/${id}/preview`, token);
      expect(JSON.parse(await download(`/receipts/${id}`, token)).reading).toMatchObject(reading ?? {});
    }
    for (const [path, content] of Object.entries(old.files))
      expect(String(await download(path)), path).toBe(content);

    const bundle = join(install.DATA_DIR, "../after.zip");
    writeFileSync(bundle, await download("/audit/bundle?from=2000-01-01&to=2100-01-01"));
    for (const file of [old.bundle, bundle]) await succeed("verify", {}, file, "--key", old.fingerprint);
  });
  expectSameRows(old.tables, await readTables(install));

  await withDemo(install, old, async (product) => {
    const { id, version } = old.paused;
    const decision = { type: "approve", version };
    const { body } = await product.api(tokenOf("manager"), "POST", `/requests/${id}/decisions`, decision);
    expect(body).toMatchObject({ status: "approved" });
    const page = await open(product, "employee");
    await page.goto(`/requests/${id}`);
    await expect(status(page)).toContainText("Approved by manager");
    await page.close();
  });
  expect(old.mail.to("manager").filter(({ text }) => text.includes(old.paused.title))).toHaveLength(1);
}

test("0.1.0's data folder upgrades whole, and is backed up first", async ({ open }) => {
  const install = await newInstall("embedded");
  await expectWhole(install, await makeOldCompany(install), open);

  // The way back that the manual gives.
  const backups = join(install.DATA_DIR, "backups");
  expect(readdirSync(backups)).toHaveLength(1);
  const APP_SECRET = readFileSync(join(install.DATA_DIR, "secret"), "utf8").trim();
  const earlier = openFolder(release, { ...(await newInstall("server")), APP_SECRET });
  const file = join(backups, readdirSync(backups)[0]);
  expect((await earlier.run("node", "dist/countersign.js", "restore", file)).stdout).toContain(
    "Fernhill Labs",
  );
});

test("0.1.0's database upgrades whole", async ({ open }) => {
  const install = await newInstall("server");
  await expectWhole(install, await makeOldCompany(install), open);
});

test("0.1.0's backup restores whole", async ({ open }) => {
  const source = await newInstall("server");
  const old = await makeOldCompany(source);
  const APP_SECRET = readFileSync(join(source.DATA_DIR, "secret"), "utf8").trim();
  const install = { ...(await newInstall("embedded")), APP_SECRET };
  await succeed("restore", install, old.backup);
  await expectWhole(install, old, open);
});

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import pg from "pg";
import { beforeAll, expect, test } from "vitest";
import { backUp } from "@/bin/back-up";
import { restore } from "@/bin/restore";
import { checkBackupFile, readBatches } from "@/lib/ops/backups/read-file";
import { writeBackupFile } from "@/lib/ops/backups/write-file";
import { database } from "@/lib/platform/database/database";
import { migrate } from "@/lib/platform/database/migrate";
import { createCompany, submit } from "../support/company";
import { queryOnce } from "../support/postgres-server";
import { everything, inside, MIGRATIONS, SECRET, useScratch } from "./support";

const scratch = useScratch();
const file = scratch.path();
let source;

beforeAll(async () => {
  source = await scratch.install("server");
  await inside(source, async () => {
    await migrate(MIGRATIONS);
    await submit((await createCompany()).employee, "1500");
  });
  await backUp(source, file, MIGRATIONS);
});

function fileOf(content) {
  const path = scratch.path();
  writeFileSync(path, content);
  return path;
}

const edited = (edit) => fileOf(gzipSync(edit(gunzipSync(readFileSync(file)).toString())));

/** A copy with a good checksum. */
async function rewritten(changes, ...extra) {
  const header = await checkBackupFile(file);
  const path = scratch.path();
  async function* parts() {
    yield { ...header, ...changes };
    yield* readBatches(file, header);
    yield* extra;
  }
  await writeBackupFile(path, parts());
  return path;
}

test.each([
  ["an empty file", () => fileOf(""), "damaged"],
  ["some other file", () => fileOf("hello"), "not a Countersign backup"],
  ["some other gzipped file", () => edited(() => "hello\n"), "not a Countersign backup"],
  ["a cut file", () => fileOf(readFileSync(file).subarray(0, -4)), "damaged"],
  ["a flipped bit", () => fileOf(readFileSync(file).map((byte, at) => byte ^ Number(at === 900))), "damaged"],
  ["an edited row", () => edited((text) => text.replace("Test Co", "Best Co")), "damaged"],
  ["a missing checksum", () => edited((text) => text.replace(/.*\n$/, "")), "damaged"],
  ["lines after the checksum", () => edited((text) => `${text}{}\n`), "damaged"],
  ["a missing file", () => scratch.path(), "There is no file"],
  ["a newer format", () => rewritten({ countersignBackup: 2 }), "newer Countersign"],
  ["a newer migration", () => rewritten({ migrations: ["9999_future"] }), "newer Countersign"],
  ["newer thread tables", () => rewritten({ checkpointMigrations: 999 }), "newer Countersign"],
])("restore refuses %s, and makes nothing", async (_, make, message) => {
  const dataDir = scratch.path();
  await expect(restore({ dataDir, secret: SECRET }, await make(), MIGRATIONS)).rejects.toThrow(message);
  expect(existsSync(dataDir)).toBe(false);
});

test("restore refuses another secret until it is told to go on, and never makes one", async () => {
  const { databaseUrl, dataDir } = await scratch.install("server");
  for (const secret of [undefined, "some other secret, also long enough"]) {
    await expect(restore({ dataDir, secret }, file, MIGRATIONS)).rejects.toThrow(
      /--new-secret: bank details/,
    );
  }
  const restored = await restore({ databaseUrl, dataDir }, file, MIGRATIONS, { newSecret: true });
  expect(restored.company).toBe("Test Co");
  expect(existsSync(dataDir)).toBe(false);
});

test("restore takes the secret from DATA_DIR", async () => {
  const { databaseUrl, dataDir } = await scratch.install("server");
  mkdirSync(dataDir);
  writeFileSync(join(dataDir, "secret"), `${SECRET}\n`);
  expect((await restore({ databaseUrl, dataDir }, file, MIGRATIONS)).company).toBe("Test Co");
});

test("restore refuses a database that holds a company, and leaves it as it was", async () => {
  const before = await inside(source, everything);
  await expect(restore(source, file, MIGRATIONS)).rejects.toThrow("already holds a company, Test Co");
  expect(await inside(source, everything)).toEqual(before);
});

test("restore refuses a database in use, takes it once stopped, and spares other tables", async () => {
  const target = await scratch.install("server");
  // A process has one open database, so the server is played by a second pool with the first one's settings.
  const server = new pg.Pool(
    await inside(target, () => migrate(MIGRATIONS).then(() => database().pool.options)),
  );
  await server.query("CREATE TABLE notes AS SELECT 'mine' AS note");
  await expect(restore(target, file, MIGRATIONS)).rejects.toThrow("Another Countersign is using");
  await server.end();
  expect((await restore(target, file, MIGRATIONS)).company).toBe("Test Co");
  expect(await queryOnce(target.databaseUrl, "TABLE notes")).toEqual([{ note: "mine" }]);

  const withNotes = scratch.path();
  await backUp(target, withNotes, MIGRATIONS);
  expect((await restore(await scratch.install("server"), withNotes, MIGRATIONS)).leftOut).toEqual([
    '"notes"',
  ]);
});

test("a restore that fails on its last row leaves no company, and can be run again", async () => {
  const target = await scratch.install("server");
  const orphan = ["00000000-0000-7000-8000-000000000000", "0", ""];
  const broken = await rewritten({}, { table: '"receipt_file"', rows: [orphan] });
  await expect(restore(target, broken, MIGRATIONS)).rejects.toThrow("foreign key");
  expect(await queryOnce(target.databaseUrl, "SELECT FROM company UNION SELECT FROM person")).toEqual([]);
  expect((await restore(target, file, MIGRATIONS)).company).toBe("Test Co");
});

test("backup never overwrites, even a file that appears while it writes", async () => {
  await expect(backUp(source, file, MIGRATIONS)).rejects.toThrow("already exists");
  const folder = scratch.path();
  mkdirSync(folder);
  async function* parts() {
    yield await checkBackupFile(file);
    writeFileSync(join(folder, "backup"), "first");
  }
  await expect(writeBackupFile(join(folder, "backup"), parts())).rejects.toThrow("already exists");
  expect(readFileSync(join(folder, "backup"), "utf8")).toBe("first");
  expect(readdirSync(folder)).toEqual(["backup"]);
});

test("backup refuses a missing database, secret or folder, and makes nothing", async () => {
  const [dataDir, target] = [scratch.path(), scratch.path()];
  await expect(backUp({ dataDir }, target, MIGRATIONS)).rejects.toThrow("There is no database");
  await expect(backUp(await scratch.install("server"), target, MIGRATIONS)).rejects.toThrow(
    "never been started",
  );
  await expect(backUp({ databaseUrl: source.databaseUrl, dataDir }, target, MIGRATIONS)).rejects.toThrow(
    "APP_SECRET is not set",
  );
  await expect(backUp(source, join(target, "backup"), MIGRATIONS)).rejects.toThrow("not a folder");
  expect([dataDir, target].filter(existsSync)).toEqual([]);
});

test("both refuse a database from a newer release", async () => {
  const newer = await scratch.install("server");
  await inside(newer, () => migrate(scratch.laterRelease("SELECT")));
  await expect(backUp(newer, scratch.path(), MIGRATIONS)).rejects.toThrow("newer Countersign");
  await expect(restore(newer, file, MIGRATIONS)).rejects.toThrow("newer Countersign");
});

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateIdentity, identityToRecipient } from "age-encryption";
import { afterEach, beforeAll, expect, inject, test, vi } from "vitest";
import { keysForReading, keysForWriting } from "@/bin/backup-keys";
import { migrateWithBackup } from "@/bin/migrate-with-backup";
import { restore } from "@/bin/restore";
import { verify } from "@/bin/verify";
import { checkBackupFile, readBatches } from "@/lib/ops/backups/read-file";
import { writeBackupFile } from "@/lib/ops/backups/write-file";
import { createDatabase } from "../support/postgres-server";
import { inside, MIGRATIONS, SECRET, useScratch } from "./support";

const scratch = useScratch();
const RELEASED = "tests/backups/edge-cases/0.1.0.backup";
const [identity, spare, stranger] = await Promise.all([1, 2, 3].map(() => generateIdentity()));
const recipients = (await Promise.all([identity, spare].map(identityToRecipient))).join(", ");
const file = scratch.path();

function written(content) {
  const path = scratch.path();
  writeFileSync(path, content);
  return path;
}
const keyFile = (key) => written(`# created: today\r\n${key}\r\n`);
const keysOf = (key) => keysForReading({ BACKUP_IDENTITY_FILE: keyFile(key) });

beforeAll(async () => {
  const header = await checkBackupFile(RELEASED);
  async function* parts() {
    yield header;
    yield* readBatches(RELEASED, header);
  }
  await writeBackupFile(file, parts(), keysForWriting({ BACKUP_RECIPIENTS: recipients }));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("either key opens an encrypted backup, to verify or to restore it", async () => {
  const printed = vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.stubEnv("BACKUP_IDENTITY_FILE", keyFile(spare));
  expect(await verify(file)).toBe(0);
  expect(printed).toHaveBeenCalledWith(expect.stringContaining("The backup is whole"));
  const restored = await restore(await scratch.install("server"), file, MIGRATIONS, {
    keys: keysOf(identity),
  });
  expect(restored).toMatchObject({
    company: expect.any(String),
    takenAt: (await checkBackupFile(RELEASED)).takenAt,
  });
});

test("a wrong key, or a cut or changed file, is refused before anything is made", async () => {
  const bytes = readFileSync(file);
  const changed = Buffer.from(bytes);
  changed[bytes.length >> 1] ^= 1;
  const spoiled = [
    changed,
    Buffer.concat([bytes, Buffer.of(0)]),
    ...[30, 200, 400, -16, -1].map((end) => bytes.subarray(0, end)),
  ];
  for (const [path, keys, message] of [
    [file, {}, "is encrypted. Set BACKUP_IDENTITY_FILE"],
    [file, keysOf(stranger), "No key in BACKUP_IDENTITY_FILE opens it"],
    ...spoiled.map((content) => [written(content), keysOf(identity), "damaged, cut short"]),
  ]) {
    const dataDir = scratch.path();
    await expect(restore({ dataDir, secret: SECRET }, path, MIGRATIONS, { keys })).rejects.toThrow(message);
    expect(existsSync(dataDir)).toBe(false);
  }
});

test("the backup before an upgrade is encrypted, and a mistyped key stops the upgrade", async () => {
  vi.spyOn(console, "log").mockImplementation(() => undefined);
  const install = {
    dataDir: scratch.path(),
    secret: SECRET,
    databaseUrl: await createDatabase(inject("postgresUrl"), "migrated"),
  };
  const later = scratch.laterRelease("CREATE TABLE later ()");
  await inside(install, async () => {
    vi.stubEnv("BACKUP_RECIPIENTS", recipients.slice(0, -1));
    await expect(migrateWithBackup(install, later)).rejects.toThrow(/not upgraded.*BACKUP_RECIPIENTS/);
    vi.stubEnv("BACKUP_RECIPIENTS", recipients);
    await migrateWithBackup(install, later);
  });
  const folder = join(install.dataDir, "backups");
  const made = join(folder, readdirSync(folder).join());
  await expect(checkBackupFile(made)).rejects.toThrow("is encrypted");
  expect((await checkBackupFile(made, keysOf(identity))).migrations).toContain("0001_init");
});

test("bad settings are named, and never quoted", () => {
  expect(() => keysForWriting({ BACKUP_RECIPIENTS: identity })).toThrow(
    /^BACKUP_RECIPIENTS must list public keys/,
  );
  expect(() => keysForWriting({ BACKUP_PASSPHRASE: "short" })).toThrow("at least 16");
  expect(() => keysForWriting({ BACKUP_PASSPHRASE: SECRET, BACKUP_RECIPIENTS: recipients })).toThrow(
    "not both",
  );
  for (const key of [recipients, identity.slice(0, -1)])
    expect(() => keysOf(key)).toThrow("must hold whole keys");
});

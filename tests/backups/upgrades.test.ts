import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { backUp } from "@/bin/back-up";
import { restore } from "@/bin/restore";
import { startDatabase } from "@/bin/start-database";
import { checkBackupFile } from "@/lib/ops/backups/read-file";
import { sql } from "@/lib/platform/database/database";
import { migrate, migrateTo, releaseVersion } from "@/lib/platform/database/migrate";
import { withConnection } from "@/lib/platform/database/with-connection";
import { answer, createCompany, submit } from "../support/company";
import { everything, inside, MIGRATIONS, useScratch } from "./support";

const scratch = useScratch();

// It works only on loaded rows, and no row from before it would fit afterwards.
const ADD_SLUG = `ALTER TABLE department ADD slug text; UPDATE department SET slug = lower(name);
  ALTER TABLE department ALTER slug SET NOT NULL`;

test("an upgrade backs up the embedded database first, and that backup restores through the upgrade", async () => {
  const install = await scratch.install("embedded");
  const backups = join(install.dataDir, "backups");
  const said = vi.spyOn(console, "log").mockImplementation(() => undefined);
  let stop = await startDatabase(install, MIGRATIONS);
  const { employee, manager } = await createCompany();
  const paused = await submit(employee, "1500");
  await stop();
  expect(said).not.toHaveBeenCalled();

  await expect(startDatabase(install, scratch.laterRelease("SELECT 1 / 0"))).rejects.toThrow("by zero");
  expect(readdirSync(backups)).toEqual([]);

  const later = scratch.laterRelease(ADD_SLUG);
  stop = await startDatabase(install, later);
  const upgraded = await everything().finally(stop);
  const file = join(backups, readdirSync(backups)[0]);
  expect(said).toHaveBeenLastCalledWith(expect.stringContaining(file));
  expect((await checkBackupFile(file)).migrations).toEqual((await releaseVersion(MIGRATIONS)).migrations);

  const target = await scratch.install("server");
  await inside(target, () => migrate(later));
  await restore(target, file, later);
  await inside(target, async () => {
    expect(await everything()).toEqual(upgraded);
    expect(await sql("SELECT FROM department WHERE slug = lower(name)")).not.toEqual([]);
    expect((await answer(manager, paused)).status).toBe("approved");
  });
});

test("whatever a later migration adds is backed up too", async () => {
  const later = scratch.laterRelease(
    `ALTER TYPE "Unit" ADD VALUE 'night'`,
    `CREATE TABLE stay (id int GENERATED ALWAYS AS IDENTITY, unit "Unit", twice int GENERATED ALWAYS AS (id * 2) STORED);
     INSERT INTO stay (unit) VALUES ('night')`,
  );
  const [source, target, file] = [
    await scratch.install("server"),
    await scratch.install("server"),
    scratch.path(),
  ];
  const stored = await inside(source, async () => {
    await migrate(later);
    await sql("INSERT INTO stay (unit) VALUES ('night'), (null)");
    return everything();
  });
  await backUp(source, file, later);
  await restore(target, file, later);
  expect(await inside(target, everything)).toEqual(stored);
});

test("a backup from before LangGraph's last migration is brought up to date", async () => {
  const [source, target, file] = [
    await scratch.install("server"),
    await scratch.install("server"),
    scratch.path(),
  ];
  const release = await releaseVersion(MIGRATIONS);
  const older = { ...release, checkpointMigrations: release.checkpointMigrations - 1 };
  await inside(source, () => withConnection((connection) => migrateTo(connection, MIGRATIONS, older)));
  await backUp(source, file, MIGRATIONS);
  expect(await checkBackupFile(file)).toMatchObject(older);
  await restore(target, file, MIGRATIONS);
  const applied = await inside(target, () => sql("TABLE langgraph.checkpoint_migrations"));
  expect(applied).toHaveLength(release.checkpointMigrations);
});

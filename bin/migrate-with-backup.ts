import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { takeBackup } from "@/lib/ops/backups/take-backup";
import { databaseVersion, isNewer, migrate, releaseVersion } from "@/lib/platform/database/migrate";
import { withConnection } from "@/lib/platform/database/with-connection";
import { fingerprintOf } from "@/lib/platform/secrets";
import { keysForWriting } from "./backup-keys";
import { existingSecret, type Install } from "./data-dir";

/** Migrates the embedded database, which has no administrator to back it up before an upgrade. */
export async function migrateWithBackup(install: Install, migrations: string): Promise<void> {
  const release = await releaseVersion(migrations);
  const before = await withConnection((connection) => databaseVersion(connection, release));
  if (before.migrations.length === 0 || !isNewer(release, before)) return migrate(migrations);

  const folder = join(install.dataDir, "backups");
  const file = join(folder, `before-upgrade-${new Date().toISOString().replace(/[-:.]/g, "")}.backup`);
  const secret = existingSecret(install);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    await takeBackup(file, migrations, secret ? fingerprintOf(secret) : null, keysForWriting());
  } catch (error) {
    throw new Error(
      `The database could not be backed up, so it was not upgraded (${(error as Error).message}).`,
    );
  }
  console.log(`Backed up the database to ${file} before upgrading it.`);
  try {
    await migrate(migrations);
  } catch (error) {
    // Otherwise a supervisor that keeps restarting a failed upgrade would fill the disk.
    if (!isNewer(await withConnection((connection) => databaseVersion(connection, release)), before)) {
      rmSync(file);
      console.log("The upgrade changed nothing, so that backup was removed.");
    }
    throw error;
  }
}

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { BackupKeys } from "@/lib/ops/backups/encryption";
import { askForCopy } from "@/lib/ops/backups/live-copy";
import { takeBackup } from "@/lib/ops/backups/take-backup";
import { requireNewFile } from "@/lib/ops/backups/write-file";
import { embeddedFolder, isEmbeddedInUse } from "@/lib/platform/database/embedded";
import { fingerprintOf } from "@/lib/platform/secrets";
import { existingSecret, type Install } from "./data-dir";
import { connectDatabase } from "./start-database";

function ownFingerprint(install: Install): string {
  const secret = existingSecret(install);
  if (secret) return fingerprintOf(secret);
  throw new Error(
    `APP_SECRET is not set and there is no ${join(install.dataDir, "secret")}. Use the server's own settings.`,
  );
}

/** Opening the database writes files, and the server could not read another user's. */
export function requireOwner(dataDir: string): void {
  const owner = statSync(embeddedFolder(dataDir), { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && owner !== (process.getuid?.() ?? owner)) {
    throw new Error(`The database in ${dataDir} belongs to user ${owner}. Run this as that user.`);
  }
}

/** Resolves to the name of the company in the backup, if there is one. */
export async function backUp(
  install: Install,
  file: string,
  migrations: string,
  keys: BackupKeys = {},
): Promise<string | undefined> {
  async function readFrom(source: Install, fingerprint: string): Promise<string | undefined> {
    const close = await connectDatabase(source);
    return takeBackup(file, migrations, fingerprint, keys).finally(close);
  }

  const { databaseUrl, dataDir } = install;
  requireNewFile(file);
  if (databaseUrl) return readFrom(install, ownFingerprint(install));

  const copy = await askForCopy(dataDir);
  if (copy) return readFrom({ dataDir: copy.dataDir }, copy.secretFingerprint).finally(copy.discard);

  if (!existsSync(embeddedFolder(dataDir))) {
    throw new Error(`There is no database in ${dataDir}. Set DATA_DIR or DATABASE_URL as the server has it.`);
  }
  requireOwner(dataDir);
  if (isEmbeddedInUse(dataDir)) {
    throw new Error(`Another Countersign is starting, stopping or busy with ${dataDir}. Try again shortly.`);
  }
  return readFrom(install, ownFingerprint(install));
}

import { join } from "node:path";
import type { BackupKeys } from "@/lib/ops/backups/encryption";
import { checkBackupFile, FROM_NEWER_RELEASE } from "@/lib/ops/backups/read-file";
import { type Restored, restoreBackup } from "@/lib/ops/backups/restore-backup";
import { sql } from "@/lib/platform/database/database";
import { isNewer, releaseVersion } from "@/lib/platform/database/migrate";
import { fingerprintOf } from "@/lib/platform/secrets";
import { requireOwner } from "./back-up";
import { existingSecret, type Install, prepareDataDir } from "./data-dir";
import { connectDatabase } from "./start-database";

function wrongSecret({ secret, dataDir }: Install): Error {
  const remedy = secret
    ? "Set APP_SECRET to that one."
    : `Set APP_SECRET to that one, or copy the old DATA_DIR's file "secret" to ${join(dataDir, "secret")}.`;
  return new Error(
    `This backup was made under a secret that this install does not have. ${remedy} If it is lost, add ` +
      "--new-secret: bank details, payout files, webhooks, unsent messages and two-factor codes will be " +
      "unreadable, everyone will be signed out, and audit bundles will be signed with a new key.",
  );
}

/** Checks all that it can before it makes or opens anything, and never makes a secret. */
export async function restore(
  install: Install,
  file: string,
  migrations: string,
  { newSecret = false, keys = {} }: { newSecret?: boolean; keys?: BackupKeys } = {},
): Promise<Restored & { takenAt: string }> {
  const header = await checkBackupFile(file, keys);
  if (isNewer(header, await releaseVersion(migrations))) throw new Error(FROM_NEWER_RELEASE);
  const secret = existingSecret(install);
  const fits = !header.secretFingerprint || (secret && fingerprintOf(secret) === header.secretFingerprint);
  if (!fits && !newSecret) throw wrongSecret(install);

  if (!install.databaseUrl) {
    prepareDataDir(install.dataDir);
    requireOwner(install.dataDir);
  }
  const close = await connectDatabase(install);
  try {
    const restored = await restoreBackup(file, header, migrations, keys);
    if (!fits) await sql(`UPDATE company SET "secretFingerprint" = null`);
    return { ...restored, takenAt: header.takenAt };
  } finally {
    await close();
  }
}

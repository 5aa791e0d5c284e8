import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { encrypts } from "@/lib/ops/backups/encryption";
import { log } from "@/lib/platform/log";
import { backUp } from "./back-up";
import { keysForReading, keysForWriting } from "./backup-keys";
import { restore } from "./restore";
import { readSettings, type Settings } from "./settings";

const MIGRATIONS = fileURLToPath(new URL("../prisma/migrations", import.meta.url));
const NO_COMPANY = "a database with no company yet";

async function run(verb: string, work: (settings: Settings) => Promise<string[]>): Promise<never> {
  function fail(error: unknown): never {
    const message = error instanceof Error ? error.message : String(error);
    console.error(`Countersign cannot ${verb}: ${message.trim().replace(/\s*\n\s*/g, " ")}`);
    process.exit(1);
  }
  // A failure is told once, by `fail`.
  log.level = "silent";
  // Exiting, unlike dying of the signal, removes an unfinished file.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => fail("It was interrupted."));
  try {
    console.log((await work(readSettings(process.env, false))).filter(Boolean).join("\n"));
  } catch (error) {
    fail(error);
  }
  process.exit(0);
}

export function backupCommand(file: string): Promise<never> {
  return run("back up", async (settings) => {
    const keys = keysForWriting();
    return [
      `Backed up ${(await backUp(settings, resolve(file), MIGRATIONS, keys)) ?? NO_COMPANY} to ${resolve(file)}.`,
      encrypts(keys)
        ? `It is encrypted, and cannot be restored without its ${keys.passphrase ? "passphrase" : "secret key"}.`
        : "It is not encrypted. To encrypt backups, set BACKUP_RECIPIENTS or BACKUP_PASSPHRASE.",
      `The file does not hold the secret. Keep APP_SECRET, or else ${join(settings.dataDir, "secret")}, as well.`,
    ];
  });
}

export function restoreCommand(file: string, options: { newSecret?: boolean }): Promise<never> {
  return run("restore", async (settings) => {
    const { company, takenAt, leftOut } = await restore(settings, resolve(file), MIGRATIONS, {
      ...options,
      keys: keysForReading(),
    });
    return [
      `Restored ${company ?? NO_COMPANY} as it was at ${takenAt}.`,
      leftOut.length > 0 ? `Left out tables that are not Countersign's: ${leftOut.join(", ")}.` : "",
      settings.secret ? "Start it with this same APP_SECRET, which has not been stored." : "",
    ];
  });
}

import {
  accessSync,
  constants,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { newToken } from "@/lib/platform/secrets";
import type { Settings } from "./settings";

export type Install = Pick<Settings, "databaseUrl" | "databaseTimeout" | "dataDir" | "secret">;

export function prepareDataDir(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    throw new Error(`DATA_DIR is not a folder that can be written (${(error as Error).message}).`);
  }
}

/** The secret that a start would use, without making one. */
export function existingSecret({ secret, dataDir }: Install): string | undefined {
  return secret ?? (existsSync(join(dataDir, "secret")) ? storedSecret(dataDir) : undefined);
}

/** Made once. Linking a finished file into place lets two first starts agree on it. */
export function storedSecret(dataDir: string): string {
  const file = join(dataDir, "secret");
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, newToken(), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch {
      // Some disks, such as those formatted as exFAT, have no links.
      if (!existsSync(file)) renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  }
  return readFileSync(file, "utf8").trim();
}

import { readFileSync } from "node:fs";
import { Decrypter, Encrypter } from "age-encryption";
import type { BackupKeys } from "@/lib/ops/backups/encryption";

const SHORTEST_PASSPHRASE = 16;

/** The libraries' own errors can quote a secret. */
function orExplain<Value>(work: () => Value, explanation: string): Value {
  try {
    return work();
  } catch {
    throw new Error(explanation);
  }
}

/** The keys that a new backup is encrypted with, if any are set. */
export function keysForWriting(environment: NodeJS.ProcessEnv = process.env): BackupKeys {
  const { BACKUP_RECIPIENTS: listed, BACKUP_PASSPHRASE: passphrase } = environment;
  if (listed && passphrase) throw new Error("Set BACKUP_RECIPIENTS or BACKUP_PASSPHRASE, but not both.");
  if (passphrase && passphrase.length < SHORTEST_PASSPHRASE)
    throw new Error(`BACKUP_PASSPHRASE must have at least ${SHORTEST_PASSPHRASE} characters.`);
  if (passphrase) return { passphrase };
  if (!listed) return {};
  const recipients = listed.trim().split(/[\s,]+/);
  for (const recipient of recipients)
    orExplain(
      () => new Encrypter().addRecipient(recipient),
      "BACKUP_RECIPIENTS must list public keys that start with age1, as age-keygen prints them.",
    );
  return { recipients };
}

export function keysForReading(environment: NodeJS.ProcessEnv = process.env): BackupKeys {
  const { BACKUP_IDENTITY_FILE: file, BACKUP_PASSPHRASE } = environment;
  const passphrase = BACKUP_PASSPHRASE || undefined;
  if (!file) return { passphrase };
  const text = orExplain(
    () => readFileSync(file, "utf8"),
    "BACKUP_IDENTITY_FILE names no file that can be read.",
  );
  const identities = text.match(/(?<=^\s*)AGE-SECRET-KEY-\S+/gm) ?? [""];
  for (const identity of identities)
    orExplain(
      () => new Decrypter().addIdentity(identity),
      "BACKUP_IDENTITY_FILE must hold whole keys that start with AGE-SECRET-KEY-, as age-keygen writes them.",
    );
  return { passphrase, identities };
}

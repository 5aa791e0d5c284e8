import { Decrypter, Encrypter } from "age-encryption";

// An encrypted backup is the usual file inside the age format (age-encryption.org/v1), so `age` opens it too.

export interface BackupKeys {
  /** Public keys. Any one of their identities opens the file. */
  recipients?: string[];
  /** Secret keys, which only reading needs. */
  identities?: string[];
  passphrase?: string;
}

export const AGE_OPENING = "age-encryption.org/";

export class WrongKey extends Error {}

export function encrypts({ recipients = [], passphrase }: BackupKeys): boolean {
  return recipients.length > 0 || passphrase !== undefined;
}

/** Reads only as it is asked to. `Readable.toWeb` on Node 20 would read thousands of chunks ahead. */
function toWebStream(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}

export async function* encrypt(
  chunks: AsyncIterable<Uint8Array>,
  keys: BackupKeys,
): AsyncGenerator<Uint8Array> {
  if (!encrypts(keys)) return yield* chunks;
  const encrypter = new Encrypter();
  for (const recipient of keys.recipients ?? []) encrypter.addRecipient(recipient);
  if (keys.passphrase) encrypter.setPassphrase(keys.passphrase);
  yield* await encrypter.encrypt(toWebStream(chunks));
}

export async function* decrypt(
  chunks: AsyncIterable<Uint8Array>,
  keys: BackupKeys,
): AsyncGenerator<Uint8Array> {
  const decrypter = new Decrypter();
  for (const identity of keys.identities ?? []) decrypter.addIdentity(identity);
  if (keys.passphrase) decrypter.addPassphrase(keys.passphrase);
  // Asked last, so only when the file's header is whole and no key has fitted.
  decrypter.addIdentity({
    unwrapFileKey(stanzas) {
      const hasPassphrase = stanzas.some(({ args }) => args[0] === "scrypt");
      if (hasPassphrase && keys.passphrase) throw new WrongKey("BACKUP_PASSPHRASE does not open it.");
      if (hasPassphrase) throw new WrongKey("Set BACKUP_PASSPHRASE to its passphrase.");
      if (keys.identities) throw new WrongKey("No key in BACKUP_IDENTITY_FILE opens it.");
      throw new WrongKey("Set BACKUP_IDENTITY_FILE to the file with its secret key.");
    },
  });
  yield* await decrypter.decrypt(toWebStream(chunks));
}

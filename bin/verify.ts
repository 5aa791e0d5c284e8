import { Unreadable } from "@/lib/audit/verify/open-bundle";
import { type Verdict, verifyBundle } from "@/lib/audit/verify/verify-bundle";
import { checkBackupFile, seemsBackup } from "@/lib/ops/backups/read-file";
import { keysForReading } from "./backup-keys";

const MAX_LINE_LENGTH = 1000;

/** Text from the file must not move the cursor, turn the line around or pass for a line of ours. */
function escapeForTerminal(line: string): string {
  const cut = line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
  return cut.replace(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function summary({ manifest, fingerprint, counts, company }: Verdict): string[] {
  return [
    `Company   ${manifest.company.name}`,
    `Period    ${manifest.from} to ${manifest.to} (${manifest.company.timeZone})`,
    `Made      ${manifest.createdAt} for ${manifest.createdBy}`,
    `Requests  ${counts.requests}`,
    `Events    ${counts.events} of requests, and ${company.eventCount} of the company`,
    `Receipts  ${counts.receipts}`,
    `Policies  ${manifest.policies.length}`,
    `Key       ${fingerprint}`,
    "",
  ];
}

function conclusion({ flaws }: Verdict, hasKey: boolean): string[] {
  if (flaws.length > 0)
    return [...flaws, "", `FAILED: ${flaws.length} ${flaws.length === 1 ? "problem" : "problems"}.`];
  if (hasKey) return ["The bundle is whole, and signed with the key that you gave."];
  return ["The bundle is whole. Anyone can sign with a key of their own, so give the company's with --key."];
}

async function verifyBackup(file: string, key?: string): Promise<number> {
  try {
    if (key !== undefined)
      throw new Error("This is a backup, which is not signed. --key is for audit bundles.");
    const { takenAt } = await checkBackupFile(file, keysForReading());
    console.log(escapeForTerminal(`The backup is whole. It was taken at ${takenAt}.`));
    return 0;
  } catch (error) {
    console.error(escapeForTerminal(`Countersign cannot verify ${file}: ${(error as Error).message}`));
    return 1;
  }
}

/** Prints what a bundle or a backup holds and what is wrong with it, and answers with the exit code. */
export async function verify(file: string, key?: string): Promise<number> {
  if (await seemsBackup(file)) return verifyBackup(file, key);
  try {
    const expectedKey = key?.replace(/[\s:]/g, "").toLowerCase();
    if (expectedKey !== undefined && !/^[\da-f]{64}$/.test(expectedKey))
      throw new Unreadable("Give --key the whole fingerprint, which is 64 hexadecimal digits.");
    const verdict = await verifyBundle(file, expectedKey);
    for (const line of [...summary(verdict), ...conclusion(verdict, key !== undefined)])
      console.log(escapeForTerminal(line));
    return verdict.flaws.length === 0 ? 0 : 1;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    console.error(escapeForTerminal(`Countersign cannot verify ${file}: ${error.message}`));
    return 1;
  }
}

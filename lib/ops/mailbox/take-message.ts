import type { Email } from "postal-mime";
import { type CheckedFile, checkFiles, storeReceipt } from "@/lib/expenses/receipts/upload-receipt";
import { parseMail } from "@/lib/intake/mail/read-mail";
import { verifiedSender } from "@/lib/intake/mail/verified-sender";
import { fileNameOf } from "@/lib/intake/tables/upload";
import { ABOUT_NO_REQUEST, notificationFor, notify } from "@/lib/notifications/notify";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { writingTo } from "@/lib/org/people/read-region";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { log } from "@/lib/platform/log";
import { Problem } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";

// Anyone can write to the mailbox, and headers are parsed by the server itself.
const MAX_HEADER_BYTES = 128 * 1024;

/** Such as an out-of-office answer to one of our own mails. */
function isAutomaticReply({ headers }: Email): boolean {
  return headers.some(({ key, value }) => key === "auto-submitted" && /^auto-replied/i.test(value));
}

/**
 * Puts one message's receipts in its sender's Unfiled, in the transaction that marks it as taken, so that happens
 * once whatever servers run or restart. The body is fetched only for a sender who is verified and works here.
 */
export async function takeMessage(
  place: { uidValidity: bigint; uid: number },
  headers: Uint8Array,
  fetchWhole: () => Promise<Uint8Array>,
): Promise<void> {
  const mail = headers.length > MAX_HEADER_BYTES ? null : await parseMail(headers).catch(() => null);
  const address = mail && verifiedSender(mail, config().mailbox?.authServer);
  const sender = (await loadDirectory()).byAddress.get(address ?? "");
  const key = sha256(address && mail.messageId ? `${address} ${mail.messageId}` : headers);
  const subject = fileNameOf({ name: mail?.subject?.slice(0, 100) || "email" });

  let files: CheckedFile[] = [];
  const refusals: string[] = [];
  const refuse = ({ message }: Problem): number => refusals.push(message);
  if (!mail || !address)
    log.info(
      { uid: place.uid },
      "A message in the receipts mailbox was ignored: its server did not verify the sender",
    );
  else if (!sender?.canDecide)
    log.info(
      { uid: place.uid },
      "A message in the receipts mailbox was ignored: its sender cannot file expenses here",
    );
  else if (!isAutomaticReply(mail) && !(await db().receivedMail.count({ where: { key } })))
    try {
      files = await writingTo(sender, async () => checkFiles(`${subject}.eml`, await fetchWhole(), refuse));
    } catch (error) {
      // Anything else may pass, so the message is tried again. A file that crashes the reader must not hold up the rest.
      if (!(error instanceof Problem) || error.code === "unavailable") throw error;
      refuse(error);
    }

  await transaction(async () => {
    const directory = await lockDirectory();
    const { count: isNew } = await db().receivedMail.createMany({
      data: { key, ...place },
      skipDuplicates: true,
    });
    if (!isNew) await db().receivedMail.update({ where: { key }, data: place });
    if (!isNew || !sender) return;
    for (const file of files) await storeReceipt({ actor: sender, directory }, file);
    if (refusals.length > 0)
      await notify(directory, [
        notificationFor(sender, {
          ...ABOUT_NO_REQUEST,
          kind: "mail_refused",
          detail: `${subject}: ${refusals.join(" ")}`,
        }),
      ]);
  });
}

import { v7 as uuid } from "uuid";
import { isMail } from "@/lib/intake/mail/is-mail";
import { prepareReceipt, unpackMail } from "@/lib/intake/receipts/client";
import type { DateOrder, PreparedReceipt } from "@/lib/intake/receipts/protocol";
import { fileNameOf } from "@/lib/intake/tables/upload";
import { t } from "@/lib/language";
import { everydayCommand, type Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { requireWriter } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import { enqueue } from "@/lib/platform/services/jobs";
import { limitPerMinute } from "@/lib/platform/services/rate-limit";
import { announceUnfiled } from "../cards/card-lines";
import { type ReceiptView, receiptUploadSchema } from "../model/receipt-schema";
import { presentReceipt } from "../store/read-receipts";
import { READ_RECEIPT, type ReadingJob } from "./reading-job";
import { insertReceiptFile } from "./store";

const UPLOADS_PER_MINUTE = 600;

/** A file that has been checked, with its previews. */
export type CheckedFile = PreparedReceipt & { fileName: string; original: Uint8Array };

async function check(name: string, original: Uint8Array, senderId?: string): Promise<CheckedFile> {
  return { ...(await prepareReceipt(original, senderId)), fileName: fileNameOf({ name }), original };
}

/** Sellers often send one invoice twice, as "123.xml" and "123.pdf". The XML is the original, and is read exactly. */
function withoutPrintedCopies(files: CheckedFile[]): CheckedFile[] {
  const stem = ({ fileName }: CheckedFile): string => fileName.replace(/\.\w+$/, "").toLowerCase();
  const invoices = files.filter(({ mediaType }) => mediaType === "application/xml").map(stem);
  return files.filter(
    (file) =>
      file.mediaType !== "application/pdf" ||
      !/\.pdf$/i.test(file.fileName) ||
      !invoices.includes(stem(file)),
  );
}

/**
 * A mail's receipts are its attachments or, if none of those is a receipt, the message itself. `onRefusal` hears of
 * each attachment that was meant as a receipt and cannot be opened.
 */
export async function checkFiles(
  name: string,
  bytes: Uint8Array,
  onRefusal: (problem: Problem) => void,
  senderId?: string,
): Promise<[CheckedFile, ...CheckedFile[]]> {
  const checked: CheckedFile[] = [];
  for (const attachment of isMail(bytes) ? await unpackMail(bytes, senderId) : []) {
    try {
      checked.push(await check(attachment.name, attachment.bytes, senderId));
    } catch (error) {
      if (!(error instanceof Problem) || error.code === "unavailable") throw error;
      if (attachment.seemsReceipt)
        onRefusal(new Problem(error.code, `${fileNameOf(attachment)}: ${error.message}`));
    }
  }
  const [first = await check(name, bytes, senderId), ...rest] = withoutPrintedCopies(checked);
  return [first, ...rest];
}

/** Stores a receipt in its owner's Unfiled, inside a command. Reading it is a job, so nothing waits for that. */
export async function storeReceipt(
  { actor, directory }: Scope,
  file: CheckedFile,
  dateOrder?: DateOrder,
): Promise<ReceiptView> {
  const { original, previews, ...described } = file;
  const id = uuid();
  const day = new Date(today(directory.timeZone));
  const row = await db().receipt.create({
    data: { ...described, id, day, dateOrder, ownerId: actor.id, hash: sha256(original) },
  });
  for (const [page, content] of [original, ...previews].entries()) await insertReceiptFile(id, page, content);
  await enqueue([{ name: READ_RECEIPT, data: { receiptId: id } satisfies ReadingJob }]);
  await announceUnfiled([actor.id]);
  return presentReceipt({ ...row, reading: null });
}

/** Of a mail with several attachments, it answers with the first. All are in Unfiled. */
export async function uploadReceipt(caller: Person, input: unknown): Promise<ReceiptView> {
  requireWriter(caller);
  const { file, dateOrder } = parseInput(receiptUploadSchema, input);
  await limitPerMinute(
    `upload:${caller.id}`,
    UPLOADS_PER_MINUTE,
    t("That is too many receipts at once. Wait a minute."),
  );
  const [first, ...rest] = await checkFiles(
    file.name,
    new Uint8Array(await file.arrayBuffer()),
    (problem) => {
      throw problem;
    },
    caller.id,
  );
  return everydayCommand(caller, async (scope) => {
    const receipt = await storeReceipt(scope, first, dateOrder);
    for (const other of rest) await storeReceipt(scope, other, dateOrder);
    return receipt;
  });
}

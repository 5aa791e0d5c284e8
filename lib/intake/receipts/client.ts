import { currentLocale, phrase, say, t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { processWide } from "@/lib/platform/process-wide";
import type { MailAttachment } from "../mail/read-mail";
import { MAX_MAIL_BYTES, MAX_RECEIPT_BYTES } from "./limits";
import type { PreparedReceipt, ReadingHints, ReceiptReading, Task } from "./protocol";
import { WorkerQueue, type WorkerSettings } from "./worker-queue";

export type { PreparedReceipt, ReadingHints, ReceiptReading };

interface Workers {
  settings?: WorkerSettings;
  queues: Record<"prepare" | "read", WorkerQueue>;
}

// Two processes, so that an upload never waits behind OCR.
const workers = processWide<Workers>("receiptWorkers", () => ({
  queues: {
    prepare: new WorkerQueue({ timeoutMs: 45_000 }),
    read: new WorkerQueue({ timeoutMs: 120_000 }),
  },
}));

const interruptions = {
  crashed: phrase("Work on this file stopped unexpectedly. Try again, or save it in another format."),
  timed_out: phrase("This file took too long to open. Try again, or use a smaller copy."),
  stopped: phrase("The server is stopping. Try again in a moment."),
};

export function configureReceiptWorker(settings: WorkerSettings): void {
  workers.settings = settings;
}

/** Checks a file by its content and makes its previews, in turn with other senders. Throws a `Problem` that names what is wrong. */
export function prepareReceipt(bytes: Uint8Array, senderId?: string): Promise<PreparedReceipt> {
  return run<PreparedReceipt>({ kind: "prepare", bytes, locale: currentLocale() }, senderId);
}

/** A mail's attachments. Parsing a large one takes seconds, for which the server itself must not stand still. */
export function unpackMail(bytes: Uint8Array, senderId?: string): Promise<MailAttachment[]> {
  return run<MailAttachment[]>({ kind: "unpack", bytes, locale: currentLocale() }, senderId, MAX_MAIL_BYTES);
}

export function readReceipt(bytes: Uint8Array, hints: ReadingHints): Promise<ReceiptReading> {
  return run<ReceiptReading>({ kind: "read", bytes, hints });
}

export async function stopReceiptWorkers(): Promise<void> {
  await Promise.all(Object.values(workers.queues).map((queue) => queue.stop()));
}

/** The process ids of the workers that are running now. */
export function receiptWorkerIds(): Record<keyof Workers["queues"], number | undefined> {
  return { prepare: workers.queues.prepare.pid, read: workers.queues.read.pid };
}

async function run<Value>(task: Task, senderId = "", mostBytes = MAX_RECEIPT_BYTES): Promise<Value> {
  if (task.bytes.length === 0) throw new Problem("invalid", t("This file is empty."));
  if (task.bytes.length > mostBytes) {
    throw new Problem("too_large", t("This file is larger than {most} MB.", { most: mostBytes / 1024 ** 2 }));
  }
  if (!workers.settings) throw new Error("Call configureReceiptWorker before handling receipts.");
  const outcome = await workers.queues[task.kind === "read" ? "read" : "prepare"].run(
    task,
    workers.settings,
    senderId,
  );
  if (typeof outcome === "string")
    throw new Problem(outcome === "stopped" ? "unavailable" : "server_error", say(interruptions[outcome]));
  if (!outcome.ok) throw new Problem(outcome.failure.code, outcome.failure.detail);
  return outcome.value as Value;
}

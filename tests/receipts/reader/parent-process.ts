// A server in miniature: it has a worker handle one file, prints the worker's id, and never stops it.
import { join } from "node:path";
import { configureReceiptWorker, prepareReceipt, receiptWorkerIds } from "@/lib/intake/receipts/client";

const HANG_AFTER_REPLY = `data:text/javascript,const send = process.send?.bind(process);
  if (send) process.send = (reply) => send(reply, () => { for (const end = Date.now() + 30000; Date.now() < end; ); });`;

const hangs = process.argv[2] === "hang";
configureReceiptWorker({
  modulePath: join(import.meta.dirname, "../../../bin/receipt-worker.ts"),
  execArgv: [...process.execArgv, ...(hangs ? ["--import", HANG_AFTER_REPLY] : [])],
});
await prepareReceipt(Buffer.from("not a receipt")).catch(() => undefined);
process.stdout.write(String(receiptWorkerIds().prepare));
if (hangs) setTimeout(() => undefined, 30_000);

import { setTimeout as sleep } from "node:timers/promises";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { log } from "@/lib/platform/log";
import type { Job } from "@/lib/platform/services/jobs";
import type { Delivery } from "@/prisma/generated/client";
import { HOLD_SECONDS, holdDueDeliveries, renewHolds } from "./lanes-store";
import { QUEUES } from "./queue-deliveries";
import { recordAttempt } from "./record-attempt";
import { sendDelivery } from "./send-delivery";

// A job only starts what is due, and does not wait for it: a mail can take ten minutes, in which its job would
// expire and run again, and hold up the rest of its batch. Mail and each webhook wait in a lane of their own.

/** Microsoft 365 allows three connections. */
const AT_ONCE = { mail: 3, webhook: 8 };
const RENEW_MS = (HOLD_SECONDS * 1000) / 4;
const GRACE_MS = 3000;

const sending = new Map<string, { done: Promise<void>; hangUp: AbortController }>();
let lastLook: Promise<void> = Promise.resolve();
let nextLook: Promise<void> | undefined;
let renewing: NodeJS.Timeout | undefined;
let isStopping = false;

function warn(err: unknown): void {
  log.warn({ err }, "The delivery log could not be updated, and will be tried again");
}

async function attempt(delivery: Delivery, signal: AbortSignal): Promise<void> {
  const outcome = await sendDelivery(delivery, signal).catch((error: Error) => error);
  // Giving up while the database is down would have a message that arrived sent again.
  for (;;) {
    try {
      return await recordAttempt(delivery, outcome);
    } catch (error) {
      warn(error);
      if (signal.aborted) return;
      await sleep(RENEW_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}

function start(delivery: Delivery): void {
  const hangUp = new AbortController();
  const done = attempt(delivery, hangUp.signal).then(() => {
    sending.delete(delivery.id);
    startDue().catch(warn);
  });
  sending.set(delivery.id, { done, hangUp });
  renewing ??= setInterval(() => {
    if (sending.size > 0) renewHolds([...sending.keys()]).catch(warn);
  }, RENEW_MS).unref();
}

async function look(): Promise<void> {
  nextLook = undefined;
  if (isStopping) return;
  const due = await transaction(async () => {
    await lockNames(["deliveries"]);
    return holdDueDeliveries([...sending.keys()], AT_ONCE);
  });
  for (const delivery of due) start(delivery);
}

/** Calls that come while it looks share the next look. */
function startDue(): Promise<void> {
  if (nextLook) return nextLook;
  nextLook = lastLook.then(look);
  lastLook = nextLook.catch(() => undefined);
  return nextLook;
}

/** Gives what is being sent a moment to finish, then hangs up and records how far each got. */
async function stop(): Promise<void> {
  isStopping = true;
  await lastLook;
  const running = [...sending.values()];
  const deadline = setTimeout(() => {
    for (const { hangUp } of running) hangUp.abort();
  }, GRACE_MS);
  await Promise.all(running.map(({ done }) => done));
  await lastLook;
  clearTimeout(deadline);
  clearInterval(renewing);
  renewing = undefined;
  isStopping = false;
}

export const deliveryJobs: Job[] = [
  ...[...new Set(Object.values(QUEUES))].map((name) => ({
    name,
    atOnce: 100,
    expiresAfterSeconds: 60,
    run: startDue,
  })),
  // For what a dead server was holding.
  { name: "send-overdue", cron: "*/20 * * * * *", run: startDue, stop },
];

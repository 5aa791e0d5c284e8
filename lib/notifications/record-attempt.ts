import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { isUuid } from "@/lib/platform/input";
import { databaseTime } from "@/lib/platform/services/schedule";
import type { Delivery } from "@/prisma/generated/client";
import { wakeSenders } from "./queue-deliveries";
import { failuresSchema } from "./schema";
import type { Outcome } from "./send-delivery";
import { SendFailure } from "./send-failure";

/** The wait after each failed attempt. Together they cover two days. */
const RETRY_SECONDS = [5, 20, 60, 300, 900, 3600, 10_800, 21_600, 43_200, 86_400];

const FAILURES_KEPT = 20;

async function recordFailure(delivery: Delivery, failure: Error): Promise<void> {
  const { id, attempts, lane } = delivery;
  const { isFinal, retryAfterSeconds = 0 } = failure instanceof SendFailure ? failure.consequence : {};
  const time = await databaseTime();
  const after = (seconds: number): Date => new Date(time.getTime() + seconds * 1000);
  const usualWait = isFinal ? undefined : RETRY_SECONDS[attempts];
  const wait = usualWait && Math.max(usualWait, retryAfterSeconds);
  const error = failure.message
    .replace(/\p{Cc}/gu, " ")
    .slice(0, 300)
    .toWellFormed();
  const failures = [...failuresSchema.parse(delivery.failures ?? []), { at: now().toISOString(), error }];
  // The rest is asked of every call to that webhook, not just of this one.
  if (retryAfterSeconds > 0 && isUuid(lane)) {
    const pausedUntil = after(retryAfterSeconds);
    await db().webhook.updateMany({
      where: { id: lane, OR: [{ pausedUntil: null }, { pausedUntil: { lt: pausedUntil } }] },
      data: { pausedUntil },
    });
    if (retryAfterSeconds !== wait) await wakeSenders([delivery], retryAfterSeconds);
  }
  await db().delivery.updateMany({
    where: { id, attempts },
    data: {
      attempts: attempts + 1,
      status: wait ? "pending" : "failed",
      error,
      failures: failures.slice(-FAILURES_KEPT),
      nextTryAt: wait ? after(wait) : null,
      heldUntil: null,
    },
  });
  if (wait) await wakeSenders([delivery], wait);
}

/** Writes how an attempt went, lets the delivery go, and sets the time of its next try. */
export async function recordAttempt(delivery: Delivery, outcome: Outcome | Error): Promise<void> {
  if (outcome instanceof Error) return transaction(() => recordFailure(delivery, outcome));
  await db().delivery.updateMany({
    where: { id: delivery.id },
    data: {
      ...outcome,
      attempts: delivery.attempts + 1,
      sealed: null,
      error: null,
      nextTryAt: null,
      heldUntil: null,
    },
  });
}

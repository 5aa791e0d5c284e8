import { runInterruptTimers } from "@/lib/agents/keep-cards-current";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { fetchEcbRates } from "@/lib/expenses/rates/import-ecb-rates";
import { finishInterruptedRateChanges } from "@/lib/expenses/rates/rate-changes";
import { readingJob } from "@/lib/expenses/receipts/reading-job";
import { foldTallies } from "@/lib/ledger/reports/tally-store";
import { forgetOldMessages } from "@/lib/notifications/deliveries";
import { deliveryJobs } from "@/lib/notifications/delivery-jobs";
import { remindHoldersWeekly } from "@/lib/notifications/remind-card-holders";
import { sendDigests } from "@/lib/notifications/send-digests";
import { readMailbox } from "@/lib/ops/mailbox/read-mailbox";
import { deleteOldReceipts } from "@/lib/ops/retention/delete-old-receipts";
import { isSetUp } from "@/lib/org/company/load-directory";
import type { Job } from "@/lib/platform/services/jobs";
import { forgetOldRateLimits } from "@/lib/platform/services/rate-limit";

function onceSetUp(run: () => Promise<void>): () => Promise<void> {
  return async () => {
    if (await isSetUp()) await run();
  };
}

/** All that the product does in the background. Schedules are in UTC. */
export const JOBS: Job[] = [
  { name: "timers", cron: "* * * * *", run: onceSetUp(runTimers) },
  { name: "interrupt-timers", cron: "* * * * *", run: onceSetUp(runInterruptTimers) },
  { name: "finish-rate-changes", cron: "* * * * *", run: finishInterruptedRateChanges },
  { name: "forget-rate-limits", cron: "0 * * * *", run: forgetOldRateLimits },
  // The ECB publishes at about 16:00 in Frankfurt.
  { name: "fetch-ecb-rates", cron: "20 16 * * *", run: onceSetUp(fetchEcbRates) },
  { name: "send-digests", cron: "*/15 * * * *", run: onceSetUp(sendDigests) },
  { name: "fold-tallies", cron: "30 * * * *", run: foldTallies },
  { name: "forget-old-messages", cron: "45 3 * * *", run: forgetOldMessages },
  { name: "delete-old-receipts", cron: "15 4 * * *", run: onceSetUp(deleteOldReceipts) },
  { name: "remind-card-holders", cron: "5 * * * *", run: onceSetUp(remindHoldersWeekly) },
  readingJob,
  ...deliveryJobs,
];

export const MAILBOX_JOB: Job = { name: "read-mailbox", cron: "*/20 * * * * *", run: onceSetUp(readMailbox) };

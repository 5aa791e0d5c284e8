import type { Directory } from "@/lib/org/company/directory";
import { Problem } from "@/lib/platform/problem";
import { markForRecheck, recheckRequest } from "../commands/recheck-request";
import { isPaidFor, type Recheck, type RequestRecord } from "../model/record";
import { saveRequests } from "../store/save-requests";
import { changeOneOfMany } from "./change-one-of-many";
import type { RateCorrected } from "./schema";
import type { WrongRate } from "./store";
import { isConvertedAt, mustKeepItsRate, requestsConvertedAt } from "./wrong-rate";

type Outcome = "repriced" | "unchanged" | "skipped";

async function convert(directory: Directory, before: RequestRecord, recheck: Recheck): Promise<Outcome> {
  if (recheck.lineIds.length === 0 || before.status === "withdrawn") return "skipped";
  if (before.status === "rejected") {
    // Reopening it would bring the wrong rate back.
    await saveRequests(directory, [{ before, after: { ...before, reopenCheckpointId: null }, events: [] }]);
    return "skipped";
  }
  const keepsRate = await mustKeepItsRate(before);
  if (!keepsRate || isPaidFor(before)) await recheckRequest(directory, before, recheck);
  return keepsRate ? "unchanged" : "repriced";
}

/** Converts again the requests that used a rate which has been corrected or deleted, oldest first. */
export async function convertAgain(wrong: WrongRate, actorId: string | null): Promise<RateCorrected> {
  const recheckOf = ({ lines }: RequestRecord): Recheck => ({
    type: "rate_corrected",
    actorId,
    lineIds: lines.filter((line) => isConvertedAt(wrong, line)).map(({ id }) => id),
  });
  const result: RateCorrected = { repriced: 0, unchanged: [] };
  for (const { id, number } of await requestsConvertedAt(wrong)) {
    try {
      const outcome = await changeOneOfMany(id, (directory, request) =>
        convert(directory, request, recheckOf(request)),
      );
      if (outcome === "repriced") result.repriced++;
      if (outcome === "unchanged") result.unchanged.push(number);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // The new rate gives it an absurd total, say. It keeps the old one, with a warning for whoever pays it.
      await changeOneOfMany(id, (directory, request) =>
        markForRecheck(directory, request, recheckOf(request)),
      );
      result.unchanged.push(number);
    }
  }
  return result;
}

import { Problem } from "@/lib/platform/problem";
import type { BulkResult } from "./view-schema";

/** Runs one item of a bulk command, and tells how it went. */
export async function bulkResult(
  requestId: string,
  work: () => Promise<void>,
): Promise<BulkResult["results"][number]> {
  try {
    await work();
    return { requestId, status: 200 };
  } catch (error) {
    // A refusal comes before any write. Anything else may have come after one, so all is rolled back.
    if (!(error instanceof Problem)) throw error;
    return { requestId, status: error.status, detail: error.message };
  }
}

import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { gatherFacts } from "./gather-facts";
import { versionedSchema } from "./input-schema";
import { drawnFrom, preApprovalLock } from "./pre-approvals";
import type { RequestRecord } from "./record";
import { runAgain } from "./run-again";
import { reopenThread, stateAt } from "./thread";
import type { RequestView } from "./view-schema";

async function requireUndrawn({ id }: RequestRecord): Promise<void> {
  lockNames([preApprovalLock(id)]);
  const [drawn] = await drawnFrom([id]);
  if (drawn)
    throw new Problem("conflict", t("Claims have drawn on this pre-approval, so it cannot be reopened."));
}

/** Takes a request back to the pause of its last decision, as it stood there, with today's budgets. */
export async function reopenRequest(caller: Person, requestId: string, input: unknown): Promise<RequestView> {
  const move = parseInput(versionedSchema, input);
  return runAgain(caller, requestId, { ...move, type: "reopen" }, async ({ directory }, before) => {
    if (before.kind === "pre_approval") await requireUndrawn(before);
    const { title, lines } = (await stateAt(before.id, before.reopenCheckpointId ?? before.checkpointId))
      .request;
    return reopenThread(directory, before, await gatherFacts(directory, { ...before, title, lines, before }));
  });
}

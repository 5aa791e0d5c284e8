import { only } from "@/lib/hitl/loop";
import type { Act } from "@/lib/hitl/setup";
import { command, type Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { Problem } from "@/lib/platform/problem";
import type { Note } from "../approvals/to-request-change";
import type { Action } from "../model/permissions";
import type { RequestRecord } from "../model/record";
import { presentRequest } from "../queries/present-request";
import type { BulkResult, RequestView } from "../queries/view-schema";

export function actOf({ actor }: Scope, requestId: string, type: Action, version: number): Act {
  return { id: String(requestId).toLowerCase(), by: actor.id, type, version };
}

export function commentNote(comment?: string | null): Note {
  return { data: { comment: comment || undefined } };
}

/** A command that moves one request, and answers with it as it then stands. */
export function requestCommand(
  caller: Person,
  move: (scope: Scope) => Promise<(RequestRecord | Problem)[]>,
): Promise<RequestView> {
  return command(caller, async (scope) => presentRequest(scope, only(await move(scope))));
}

/** Tells how each item of a bulk command went. */
export function bulkResult(items: { requestId: string }[], results: (RequestRecord | Problem)[]): BulkResult {
  return {
    results: items.map(({ requestId }, index) => {
      const result = results[index];
      return result instanceof Problem
        ? { requestId, status: result.status, detail: result.message }
        : { requestId, status: 200 };
    }),
  };
}

import type { Person } from "@/lib/org/company/directory";
import { sql } from "@/lib/platform/database/database";
import type { DraftSummary } from "./schema";

export function selectDrafts(
  caller: Person,
): Promise<(Omit<DraftSummary, "updatedAt"> & { updatedAt: Date })[]> {
  return sql(
    `SELECT id, coalesce(nullif(content->>'title', ''), content#>>'{lines,0,merchant}', '') AS title, jsonb_array_length(content->'lines') AS lines, "updatedAt"
     FROM draft WHERE "personId" = $1 AND NOT EXISTS (SELECT FROM request WHERE id = draft.id AND "requesterId" = $1) ORDER BY "updatedAt" DESC`,
    [caller.id],
  );
}

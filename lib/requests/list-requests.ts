import { z } from "zod";
import type { Person } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { canOversee } from "@/lib/company/permissions";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { requestsQuery } from "./input-schema";
import { presentRequest } from "./present-request";
import { selectRequests } from "./read-requests";
import type { RequestView } from "./view-schema";

// A filter that is null drops out when the query is planned.
const FILTERS = `
  ($2::int IS NULL OR number < $2) AND ($3::"RequestStatus" IS NULL OR status = $3)
  AND ($4::"RequestKind" IS NULL OR kind = $4) AND ($5::boolean IS NULL OR stuck = $5)
  AND ($6::text IS NULL OR strpos(lower(title), lower($6)) > 0 OR number::text = ltrim($6, '#')
    OR EXISTS (SELECT FROM request_line WHERE "requestId" = request.id AND strpos(lower(merchant), lower($6)) > 0))`;

function newest(whose: string): string {
  return `(SELECT * FROM request WHERE ${whose} AND ${FILTERS} ORDER BY number DESC LIMIT $1)`;
}

const EVERYONES = newest("true");
const OWN = newest(`"requesterId" = $7`);
const OWN_OR_ASKED = `(${OWN} UNION ALL ${newest(`"requesterId" <> $7 AND id IN (SELECT "requestId" FROM card WHERE "personId" = $7)`)})`;

/** The requests that the caller may see, newest first. */
export async function listRequests(caller: Person, input: unknown): Promise<Page<RequestView>> {
  const { cursor, limit, status, kind, stuck, q, mine } = parseInput(requestsQuery, input);
  const values = [limit + 1, readCursor(cursor, z.int32()), status, kind, stuck, q || null];
  const source = mine ? OWN : canOversee(caller) ? EVERYONES : OWN_OR_ASKED;
  const requests = await selectRequests(
    `${source} r ORDER BY r.number DESC LIMIT $1`,
    source === EVERYONES ? values : [...values, caller.id],
  );
  const scope = { actor: caller, directory: await loadDirectory() };
  return toPage(
    requests,
    limit,
    ({ number }) => number,
    (request) => presentRequest(scope, request),
  );
}

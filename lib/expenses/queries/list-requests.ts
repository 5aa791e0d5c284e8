import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { requestsQuery } from "../model/filters-schema";
import { filterRequests } from "../store/filter-requests";
import { pageSizeOf } from "../store/read-requests";
import { presentRequests } from "./present-request";
import { selectNewestFirst } from "./store";
import type { RequestView } from "./view-schema";

/** The requests that the caller may see, newest first. */
export async function listRequests(caller: Person, input: unknown): Promise<Page<RequestView>> {
  const { cursor, limit, ...filters } = parseInput(requestsQuery, input);
  const directory = await loadDirectory();
  const before = readCursor(cursor, z.int32().positive());
  const { requests, values } = filterRequests(caller, directory, filters, limit + 1, before);
  const found = await selectNewestFirst(requests, values);
  const listed = await presentRequests({ actor: caller, directory }, found);
  return toPage(
    listed.map(({ view }) => view),
    pageSizeOf(found, limit),
    ({ number }) => number,
  );
}

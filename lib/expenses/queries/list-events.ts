import { z } from "zod";
import { type Money, toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { type Directory, nameIn, type Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { sql } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import type { LineEdit, RequestEvent } from "../model/record";
import { readRequest, visible } from "../store/read-requests";
import { addressBook } from "./present-request";
import type { EventView } from "./view-schema";

type EventRow = RequestEvent & { id: number; seq: number; at: Date };

function presentEvent(directory: Directory, { id, type, actorId, at, data }: EventRow): EventView {
  const { addressOf, names } = addressBook(directory);
  const side = (line: LineEdit["before"], currency: string): { amount: Money; category: string | null } => ({
    amount: toMoney(line.amount, currencyOf(currency)),
    category: nameIn(directory.categories, line.categoryId),
  });
  return {
    ...data,
    id: String(id),
    type,
    actor: actorId && addressOf(actorId),
    at: at.toISOString(),
    people: data.people?.map(addressOf),
    onBehalfOf: data.onBehalfOf && addressOf(data.onBehalfOf),
    total: data.total === undefined ? undefined : toMoney(data.total, directory.currency),
    edits: data.edits?.map(({ currency, ...edit }) => ({
      ...edit,
      before: side(edit.before, currency),
      after: side(edit.after, currency),
    })),
    names,
  };
}

/** A request's history, oldest first. */
export async function listEvents(
  caller: Person,
  requestId: string,
  input: unknown,
): Promise<Page<EventView>> {
  const { cursor, limit } = parseInput(pageQuery, input);
  const { id } = visible(caller, await readRequest(requestId));
  const events = await sql<EventRow>(
    `SELECT id, seq, type, "actorId", at, data - 'seen' - 'standing' AS data FROM event
     WHERE "requestId" = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
    [id, readCursor(cursor, z.int32()) ?? 0, limit + 1],
  );
  const directory = await loadDirectory();
  return toPage(
    events,
    limit,
    (event) => event.seq,
    (event) => presentEvent(directory, event),
  );
}

import type { Directory } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { query, sendAhead } from "@/lib/platform/database/database";
import { sentTogether } from "@/lib/platform/database/group-commands";
import {
  insertInto,
  modelColumns,
  overwrite,
  together,
  type Write,
} from "@/lib/platform/database/write-together";
import { defineEvent } from "@/lib/platform/events";
import { extended } from "@/lib/platform/extended";
import { CHANGES_CHANNEL, requestNotices } from "@/lib/platform/services/live";
import { Prisma } from "@/prisma/generated/client";
import { chargesOf } from "../budgets/charges";
import { rebook } from "../budgets/use-store";
import { isWaiting, owedFor, type RequestChange, type RequestRecord } from "../model/record";
import { cardLineWrite } from "./claim-card-lines";
import { lineWrites } from "./save-lines";

export interface RequestsChanged {
  directory: Directory;
  changes: RequestChange[];
  at: string;
}

/** What a listener adds to the statement that saves requests. */
export interface Additions {
  writes: Record<string, Write>;
  /** For each change in turn, values to set on its request. */
  columns?: Partial<RequestRecord>[];
}

/** Its listeners give writes and do not send them, so that all that follows from a change is one statement. */
export const savingRequests = defineEvent<RequestsChanged, Additions>("saving requests");
/** By now a new request has its number. */
export const requestsSaved = defineEvent<RequestsChanged>("requests saved");

const { RequestScalarFieldEnum, CardScalarFieldEnum } = Prisma;
const SAVED = modelColumns(RequestScalarFieldEnum, "number");
// biome-ignore format: a list of columns
const CHANGING = modelColumns(
  RequestScalarFieldEnum,
  "id", "number", "kind", "requesterId", "currency", "preApprovalId", "policyVersion", "submittedAt",
);
const COLUMNS = SAVED.map((column) => `"${column}"`).join(", ");

// An upsert goes straight to its key, whatever the planner believes.
const SAVE_ROWS = `INSERT INTO request (number, ${COLUMNS})
  SELECT coalesce(nullif(number, 0), nextval('request_number_seq')), ${COLUMNS} FROM json_populate_recordset(null::request, $rows)
  ON CONFLICT (id) DO UPDATE SET ${overwrite(CHANGING)} RETURNING id, number`;

const CARD_CONFLICT = `ON CONFLICT ("requestId", "personId") DO UPDATE SET ${overwrite(modelColumns(CardScalarFieldEnum, "requestId", "personId"))}`;

// The return type fails to compile if the table gains a column that a record lacks.
function rowOf(
  after: RequestRecord,
  at: string,
): Record<(typeof SAVED)[number], unknown> & Partial<RequestRecord> {
  const owed = owedFor(after) > 0;
  const settledAt = owed || isWaiting(after) ? null : (after.settledAt ?? at);
  return extended(after, {
    lines: undefined,
    cards: undefined,
    payable: owed && after.payoutId === null,
    settledAt,
  });
}

function cardWrite(changes: RequestChange[]): Write {
  const cards = changes.flatMap(({ before, after }) =>
    after.cards
      .filter((card) => !before?.cards.includes(card))
      .map((card) => extended(card, { requestId: after.id })),
  );
  return insertInto("card", cards, CARD_CONFLICT);
}

function liveWrite(changes: RequestChange[]): Write {
  return {
    statement: `SELECT pg_notify('${CHANGES_CHANNEL}', notice) FROM json_array_elements_text($rows) notice`,
    rows: changes.flatMap(({ after }) =>
      requestNotices(after.id, [after.requesterId, ...after.cards.map(({ personId }) => personId)]),
    ),
  };
}

// The commands of a group have the same directory, since they hold its lock together.
const saveTogether = sentTogether((saves: Omit<RequestsChanged, "at">[]) =>
  save(
    saves[0]?.directory as Directory,
    saves.flatMap(({ changes }) => changes),
  ),
);

/** Writes changes, with what they do to budgets and all that listeners add. A new request gets its number here. */
export async function saveRequests(directory: Directory, changes: RequestChange[]): Promise<void> {
  if (changes.length > 0) await saveTogether({ directory, changes });
}

async function save(directory: Directory, changes: RequestChange[]): Promise<void> {
  await rebook(
    changes.flatMap(({ before }) => chargesOf(directory, before)),
    changes.flatMap(({ after }) => chargesOf(directory, after)),
  );
  const changed = { directory, changes, at: now().toISOString() };
  const additions = await savingRequests.emit(changed);
  const rows = changes.map(({ after }, index) =>
    rowOf(Object.assign({}, after, ...additions.map(({ columns }) => columns?.[index])), changed.at),
  );
  const statement = together(
    {
      saved: { statement: SAVE_ROWS, rows },
      ...(await lineWrites(changes)),
      cardLines: cardLineWrite(changes),
      cards: cardWrite(changes),
      ...Object.assign({}, ...additions.map(({ writes }) => writes)),
      announced: liveWrite(changes),
    },
    "SELECT (SELECT json_object_agg(id, number) FROM saved) AS numbers, (SELECT count(*) FROM announced)",
  );
  if (changes.every(({ after }) => after.number)) await sendAhead(statement);
  else {
    const [saved] = (await query<{ numbers: Record<string, number> }>(statement)).rows;
    for (const { after } of changes) after.number ||= saved?.numbers[after.id] ?? 0;
  }
  await requestsSaved.emit(changed);
}

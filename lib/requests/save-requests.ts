import { isDeepStrictEqual } from "node:util";
import { spendKey } from "@/lib/findings/spend-key";
import { now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { CHANGES_CHANNEL, requestNotices } from "@/lib/platform/live";
import type { Line } from "@/lib/workflow/state";
import { type RequestChange, type RequestRecord, receiptsOf } from "./record";

type Column = keyof RequestRecord;

const FIXED: Column[] = [
  "id",
  "kind",
  "requesterId",
  "currency",
  "preApprovalId",
  "policyVersion",
  "submittedAt",
];
const CHANGING: Column[] = [
  "title",
  "status",
  "outcome",
  "remark",
  "automatic",
  "version",
  "total",
  "facts",
  "checkpointId",
  "interruptId",
  "pause",
  "reopenCheckpointId",
  "deciderId",
  "waitingSince",
  "dueAt",
  "missedDeadlines",
  "stuck",
];
const LINE_COLUMNS: (keyof Line)[] = [
  "id",
  "amount",
  "claimed",
  "tax",
  "currency",
  "rate",
  "rateSetBy",
  "converted",
  "covered",
  "date",
  "merchant",
  "categoryId",
  "note",
  "paidBy",
  "receiptIds",
  "allowance",
];

const quoted = (columns: string[]): string => columns.map((column) => `"${column}"`).join(", ");
const overwrite = (columns: string[]): string =>
  columns.map((column) => `"${column}" = excluded."${column}"`).join(", ");

// One round trip for any number of requests. Upserts go straight to their keys, whatever the planner believes.
const SAVE = `
  WITH saved AS (
    INSERT INTO request (number, ${quoted([...FIXED, ...CHANGING])})
    SELECT coalesce(nullif(number, 0), nextval('request_number_seq')), ${quoted([...FIXED, ...CHANGING])}
    FROM json_populate_recordset(null::request, $1)
    ON CONFLICT (id) DO UPDATE SET ${overwrite(CHANGING)}
    RETURNING number
  ), lines AS (
    INSERT INTO request_line SELECT * FROM json_populate_recordset(null::request_line, $2)
    ON CONFLICT ("requestId", position) DO UPDATE SET ${overwrite([...LINE_COLUMNS, "spendKey"])}
  ), cards AS (
    INSERT INTO card SELECT * FROM json_populate_recordset(null::card, $3)
    ON CONFLICT ("requestId", "personId") DO UPDATE SET ${overwrite(["open", "askedAt", "answer", "answeredAt"])}
  ), events AS (
    INSERT INTO event ("requestId", type, "actorId", data, at)
    SELECT "requestId", type, "actorId", data, at FROM json_populate_recordset(null::event, $4)
  )
  SELECT (SELECT max(number) FROM saved) AS number,
    (SELECT count(pg_notify('${CHANGES_CHANNEL}', notice)) FROM unnest($5::text[]) notice)`;

function linesChanged({ before, after }: RequestChange): boolean {
  return !isDeepStrictEqual(before?.lines, after.lines);
}

function lineRows({ id, requesterId, lines }: RequestRecord): object[] {
  return lines.map((line, position) => ({
    ...line,
    requestId: id,
    position,
    spendKey: spendKey(requesterId, line.merchant),
  }));
}

async function linkReceipts({ before, after }: RequestChange): Promise<void> {
  const [old, current] = [receiptsOf(before?.lines ?? []), receiptsOf(after.lines)];
  if (isDeepStrictEqual(old, current)) return;
  await db().requestReceipt.deleteMany({ where: { requestId: after.id, receiptId: { in: old } } });
  await db().requestReceipt.createMany({
    data: current.map((receiptId) => ({ receiptId, requestId: after.id })),
  });
}

/** Writes rows, lines, cards and history, and tells listeners. Resolves to the highest number that it saved. */
export async function saveRequests(changes: RequestChange[]): Promise<number> {
  if (changes.length === 0) return 0;
  const rewritten = changes.filter(linesChanged);
  for (const { before, after } of rewritten) {
    if (before && after.lines.length < before.lines.length) {
      await sql(`DELETE FROM request_line WHERE "requestId" = $1 AND position >= $2`, [
        after.id,
        after.lines.length,
      ]);
    }
  }
  const at = now();
  const rows = [
    changes.map(({ after }) => ({ ...after, lines: undefined, cards: undefined })),
    rewritten.flatMap(({ after }) => lineRows(after)),
    changes.flatMap(({ before, after }) =>
      after.cards
        .filter((card) => !before?.cards.includes(card))
        .map((card) => ({ ...card, requestId: after.id })),
    ),
    changes.flatMap(({ after, events }) => events.map((event) => ({ ...event, requestId: after.id, at }))),
  ];
  const notices = changes.flatMap(({ after }) =>
    requestNotices(after.id, [after.requesterId, ...after.cards.map(({ personId }) => personId)]),
  );
  const [saved] = await sql<{ number: number }>(SAVE, [...rows.map((list) => JSON.stringify(list)), notices]);
  for (const change of rewritten) await linkReceipts(change);
  return saved?.number ?? 0;
}

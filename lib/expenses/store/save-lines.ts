import { isDeepStrictEqual } from "node:util";
import { sql } from "@/lib/platform/database/database";
import { insertInto, modelColumns, overwrite, type Write } from "@/lib/platform/database/write-together";
import { extended } from "@/lib/platform/extended";
import { searchWords } from "@/lib/platform/words";
import { Prisma } from "@/prisma/generated/client";
import { isLive, type RequestChange, type RequestRecord, receiptsOf } from "../model/record";
import { spendKey } from "../model/spend-key";

// PostgreSQL's limit for a request's words is a megabyte.
const MAX_WORDS = 10_000;

const LINE_CONFLICT = `ON CONFLICT ("requestId", position) DO UPDATE SET ${overwrite(
  modelColumns(Prisma.LineScalarFieldEnum, "requestId", "position"),
)}`;

function lineRows({ id, requesterId, lines }: RequestRecord): object[] {
  return lines.map((line, position) =>
    extended(line, { requestId: id, position, spendKey: spendKey(requesterId, line.merchant) }),
  );
}

function wordsRow({ id, title, lines }: RequestRecord): object {
  const texts = [title, ...lines.map(({ merchant }) => merchant), ...lines.map(({ note }) => note)];
  return { requestId: id, words: searchWords(texts.join(" ")).slice(0, MAX_WORDS).join(" ") };
}

function receiptRows({ before, after }: RequestChange): object[] {
  const [old, current] = [new Set(receiptsOf(before?.lines ?? [])), new Set(receiptsOf(after.lines))];
  return [...old, ...current]
    .filter((id) => old.has(id) !== current.has(id))
    .map((receiptId) => ({ receiptId, requestId: after.id, attached: current.has(receiptId) }));
}

/** Counts the live requests that have each receipt. One with none is in its owner's Unfiled. */
function filingWrite(changes: RequestChange[]): Write {
  const held = (request: RequestRecord | null): string[] =>
    request && isLive(request) ? receiptsOf(request.lines) : [];
  const moved = changes.filter(({ before, after }) => !isDeepStrictEqual(held(before), held(after)));
  return {
    statement: `UPDATE receipt SET "liveRequests" = "liveRequests" + moved.change, "removedAt" = null
      FROM (SELECT id, sum(change) AS change FROM json_to_recordset($rows) given (id uuid, change int) GROUP BY id) moved
      WHERE receipt.id = moved.id`,
    rows: moved.flatMap(({ before, after }) => [
      ...held(before).map((id) => ({ id, change: -1 })),
      ...held(after).map((id) => ({ id, change: 1 })),
    ]),
  };
}

/** The lines, words and receipts of the requests whose content changed. */
export async function lineWrites(changes: RequestChange[]): Promise<Record<string, Write>> {
  const rewritten = changes.filter(
    ({ before, after }) => before?.title !== after.title || !isDeepStrictEqual(before.lines, after.lines),
  );
  for (const { before, after } of rewritten) {
    if (before && after.lines.length < before.lines.length) {
      await sql(`DELETE FROM request_line WHERE "requestId" = $1 AND position >= $2`, [
        after.id,
        after.lines.length,
      ]);
    }
  }
  return {
    filed: filingWrite(changes),
    lines: insertInto(
      "request_line",
      rewritten.flatMap(({ after }) => lineRows(after)),
      LINE_CONFLICT,
    ),
    words: insertInto(
      "request_words",
      rewritten.map(({ after }) => wordsRow(after)),
      `ON CONFLICT ("requestId") DO UPDATE SET words = excluded.words`,
    ),
    receipts: insertInto(
      "request_receipt",
      rewritten.flatMap(receiptRows),
      `ON CONFLICT ("receiptId", "requestId") DO UPDATE SET attached = excluded.attached`,
    ),
  };
}

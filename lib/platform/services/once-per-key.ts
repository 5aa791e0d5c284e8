import { z } from "zod";
import { t } from "@/lib/language";
import { sendAhead, sql } from "../database/database";
import { sentTogether } from "../database/group-commands";
import { lockNames } from "../database/locks";
import { insertColumns, together } from "../database/write-together";
import { parseInput, text } from "../input";
import { Problem } from "../problem";
import { sha256 } from "../secrets";

export const idempotencyKeySchema = z.object({ "Idempotency-Key": text(255).min(1).optional() });

export function readIdempotencyKey(key: unknown): string | undefined {
  return parseInput(idempotencyKeySchema, { "Idempotency-Key": key })["Idempotency-Key"];
}

interface KeyedCall<Answer> {
  personId: string;
  /** With none, the work is simply done. */
  key: string | undefined;
  input: unknown;
  /** The refusal for a key that comes again with other input. */
  whenChanged?(first: Answer): Problem;
}

/** Does `work` once for each of a person's keys, and gives its first answer to every repeat. */
export async function oncePerKey<Answer extends object>(
  { personId, key, input, whenChanged }: KeyedCall<Answer>,
  work: () => Promise<Answer>,
): Promise<Answer> {
  if (!key) return work();
  const inputHash = sha256(JSON.stringify(input));
  // A repeat that arrives while the first is still running waits here for its outcome.
  const [, first] = await Promise.all([
    lockNames([`key ${personId} ${key}`]),
    firstCall<Answer>(personId, key),
  ]);
  if (first) {
    if (first.inputHash === inputHash) return first.answer;
    throw (
      whenChanged?.(first.answer) ??
      new Problem(
        "invalid",
        t("This was already recorded, with other details. Check what was saved before you send it again."),
      )
    );
  }
  const answer = await work();
  await saveAnswer({ personId, key, inputHash, answer });
  return answer;
}

const saveAnswer = sentTogether((rows: object[]) =>
  sendAhead(
    together({ answers: insertColumns("submission", ["personId", "key", "inputHash", "answer"], rows) }),
  ),
);

interface FirstCall<Answer> {
  inputHash: string;
  answer: Answer;
}

const selectFirstCall = sentTogether(async (keys: { personId: string; key: string }[]) => {
  const rows = await sql<{ first: FirstCall<unknown> | null }>(
    `SELECT (SELECT json_build_object('inputHash', "inputHash", 'answer', answer) FROM submission
       WHERE "personId" = wanted."personId" AND key = wanted.key) AS first
     FROM json_to_recordset($1) wanted ("personId" uuid, key text)`,
    [JSON.stringify(keys)],
  );
  return rows.map(({ first }) => first);
});

function firstCall<Answer>(personId: string, key: string): Promise<FirstCall<Answer> | null> {
  return selectFirstCall({ personId, key }) as Promise<FirstCall<Answer> | null>;
}

export async function firstAnswerTo<Answer>(personId: string, key: string): Promise<Answer | undefined> {
  return (await firstCall<Answer>(personId, key))?.answer;
}

import { z } from "zod";
import { t } from "@/lib/language";
import { sql } from "../database/database";
import { lockNames } from "../database/locks";
import { sentTogether } from "../database/send-together";
import { insertColumns, writeTogether } from "../database/write-together";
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
  await lockNames([`key ${personId} ${key}`]);
  const first = await firstCall<Answer>(personId, key);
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
  await saveAnswers([{ personId, key, inputHash, answer }]);
  return answer;
}

const saveAnswers = sentTogether((rows: object[]) =>
  writeTogether({ answers: insertColumns("submission", ["personId", "key", "inputHash", "answer"], rows) }),
);

async function firstCall<Answer>(
  personId: string,
  key: string,
): Promise<{ inputHash: string; answer: Answer } | undefined> {
  const [first] = await sql<{ inputHash: string; answer: Answer }>(
    `SELECT "inputHash", answer FROM submission WHERE "personId" = $1 AND key = $2`,
    [personId, key],
  );
  return first;
}

export async function firstAnswerTo<Answer>(personId: string, key: string): Promise<Answer | undefined> {
  return (await firstCall<Answer>(personId, key))?.answer;
}

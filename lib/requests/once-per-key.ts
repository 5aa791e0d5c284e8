import { t } from "@/lib/language/translate";
import { sendLater, sql } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import type { RequestView } from "./view-schema";

/** Submits once for each key, and gives the first answer to every repeat. */
export async function oncePerKey(
  personId: string,
  key: string,
  input: unknown,
  submit: () => Promise<RequestView>,
): Promise<RequestView> {
  const inputHash = sha256(JSON.stringify(input));
  // A repeat that arrives while the first is still running waits here for its outcome.
  const [first] = await sql<{ inputHash: string; answer: RequestView | null }>(
    `INSERT INTO submission ("personId", key, "inputHash") VALUES ($1, $2, $3)
     ON CONFLICT ("personId", key) DO UPDATE SET key = excluded.key RETURNING "inputHash", answer`,
    [personId, key, inputHash],
  );
  if (first?.answer) {
    if (first.inputHash === inputHash) return first.answer;
    throw new Problem(
      "invalid",
      t("This was already submitted, with other details, as request #{number}.", {
        number: first.answer.number,
      }),
    );
  }
  const answer = await submit();
  sendLater({
    text: `UPDATE submission SET answer = $3 WHERE "personId" = $1 AND key = $2`,
    values: [personId, key, answer],
  });
  return answer;
}

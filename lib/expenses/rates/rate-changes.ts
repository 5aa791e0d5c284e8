// A change of rates commits at once, with a note that it is unfinished. Its requests then follow one by one, while
// other commands go on. If the server stops first, a timer finds the note.

import { v7 as uuid } from "uuid";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import type { RequestRecord } from "../model/record";
import { convertAgain } from "./convert-again";
import { resumeWaiting } from "./resume-waiting";
import type { WrongRate } from "./store";
import { isConvertedAt } from "./wrong-rate";

// Until then, the call that made the change is taken to be still at work on it.
const LEFT_UNFINISHED_AFTER_MS = 2 * 60_000;

/** Call it in the change's own transaction. Resolves to the note's id. */
export async function noteRateChange(byId: string | null, wrong?: WrongRate): Promise<string> {
  const id = uuid();
  await db().rateChange.create({ data: { id, byId, wrong: wrong && { ...wrong }, at: now() } });
  return id;
}

/** Removes the note once the work has reached every request. */
export async function finishRateChange<Result>(noteId: string, work: Promise<Result>): Promise<Result> {
  const result = await work;
  await db().rateChange.deleteMany({ where: { id: noteId } });
  return result;
}

export async function finishInterruptedRateChanges(): Promise<void> {
  const before = new Date(now().getTime() - LEFT_UNFINISHED_AFTER_MS);
  const notes = await db().rateChange.findMany({ where: { at: { lt: before } }, orderBy: { id: "asc" } });
  for (const { id, byId, wrong } of notes)
    await finishRateChange<unknown>(
      id,
      wrong ? convertAgain(wrong as unknown as WrongRate, byId) : resumeWaiting(byId),
    );
}

/** A way to tell the requests that a correction has yet to reach. They must not be paid meanwhile. */
export async function awaitsCorrection(): Promise<(request: RequestRecord) => boolean> {
  const wrongRates = (await db().rateChange.findMany()).flatMap(
    ({ wrong }) => (wrong as unknown as WrongRate | null) ?? [],
  );
  return ({ lines }) => wrongRates.some((wrong) => lines.some((line) => isConvertedAt(wrong, line)));
}

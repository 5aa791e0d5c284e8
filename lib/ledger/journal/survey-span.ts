import type { Directory } from "@/lib/org/company/directory";
import { LOCKS, lockKeyWithoutQueueing } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { type Span, selectLastEntryId, surveyEntries } from "./store";

/** What a close must know of its days, as far as one entry. */
export interface Survey {
  span: Span;
  lastId: number;
  /** The categories with no account code. */
  uncoded: string[];
  count: number;
  /** Those of them that have entries. */
  accounts: string[];
}

/** Reads the entries that an earlier survey has not. Every entry up to `lastId` must have committed. */
async function survey(
  { categories }: Directory,
  span: Span,
  lastId: number,
  earlier?: Survey,
): Promise<Survey> {
  const uncoded = categories.filter(({ accountCode }) => !accountCode).map(({ id }) => id);
  const stillHolds =
    earlier?.span.after === span.after &&
    earlier.span.through === span.through &&
    earlier.uncoded.join() === uncoded.join();
  const known = stillHolds ? earlier : { lastId: 0, count: 0, accounts: [] };
  const rest = await surveyEntries(span, [known.lastId, lastId], uncoded);
  return {
    span,
    lastId,
    uncoded,
    count: known.count + rest.count,
    accounts: [...known.accounts, ...rest.accounts],
  };
}

/** Reads a month's entries while commands go on. */
export async function surveyAhead(directory: Directory, span: Span): Promise<Survey> {
  // For a moment no command runs, so no entry with a lower id can commit later.
  const lastId = await transaction(async () => {
    await lockKeyWithoutQueueing(LOCKS.directory);
    return selectLastEntryId();
  });
  return survey(directory, span, lastId);
}

/** Under the directory's lock, adds the few entries that were made since. */
export async function finishSurvey(directory: Directory, span: Span, ahead: Survey): Promise<Survey> {
  return survey(directory, span, await selectLastEntryId(), ahead);
}

import { z } from "zod";
import { phrase, say, t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { sumOf } from "@/lib/money/arithmetic";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import { scopeFor } from "@/lib/org/company/command";
import {
  type CompanySettings,
  type Directory,
  type Lists,
  type Person,
  personOf,
} from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { addMonths, lastDayOf, now, today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import { invalidField } from "@/lib/platform/problem";
import type { JournalBatch } from "@/prisma/generated/client";
import { chartOf, describeSharing, ledgerAccounts, requireBookkeeper, sharedCodes } from "./accounts";
import { type BatchView, type Books, batchSchema } from "./schema";
import { type AccountSum, countEntries, type Span, selectAccountsInUse, sumByAccount } from "./store";
import { finishSurvey, surveyAhead } from "./survey-span";

const BEFORE_ANY_ENTRY = "1900-01-01";
const MOST_COUNTED = 10_000;

/** The days that a close would take: from the first that is open through the day given, or else the end of last month. */
export function openSpan({ closedThrough, timeZone }: CompanySettings, through?: string): Span {
  return {
    after: closedThrough ?? BEFORE_ANY_ENTRY,
    through: through ?? lastDayOf(addMonths(today(timeZone).slice(0, 7), -1)),
  };
}

export function spanOf({ number, after, through }: JournalBatch): Span {
  return { number, after: after && today("UTC", after), through: today("UTC", through) };
}

export async function getBooks(caller: Person): Promise<Books> {
  requireOverseer(caller);
  const [directory, accounts] = [await loadDirectory(), await ledgerAccounts()];
  return {
    accounts,
    taxAccounts: directory.taxCodes
      .filter(({ reclaimable }) => reclaimable)
      .map(({ name, accountCode }) => ({ name, code: accountCode ?? accounts.tax })),
    closedThrough: directory.closedThrough,
    waiting: await countEntries(openSpan(directory, "infinity"), MOST_COUNTED),
  };
}

/** The names of the categories that have entries in these days, and no account code. */
export async function missingCodes({ categories }: Lists, span: Span): Promise<string[]> {
  const uncoded = categories.filter(({ accountCode }) => !accountCode);
  const inUse =
    uncoded.length > 0
      ? await selectAccountsInUse(
          uncoded.map(({ id }) => id),
          span,
        )
      : [];
  return uncoded.filter(({ id }) => inUse.includes(id)).map(({ name }) => name);
}

export function expensesIn(sums: AccountSum[]): number {
  return sumOf(
    sums.filter(({ isSpending }) => isSpending),
    ({ debit, credit }) => debit - credit,
  );
}

/** A batch is added up when it is first shown, so that closing holds nobody up. Its entries cannot change by then. */
async function withSums(batch: JournalBatch): Promise<JournalBatch> {
  if (batch.expenses !== null) return batch;
  const sums = await sumByAccount(spanOf(batch));
  const data = {
    entryCount: await countEntries(spanOf(batch)),
    total: sumOf(sums, ({ debit }) => debit),
    expenses: expensesIn(sums),
  };
  return db().journalBatch.update({ where: { number: batch.number }, data });
}

async function presentBatch(directory: Directory, batch: JournalBatch): Promise<BatchView> {
  const { number, through, entryCount, total, expenses, createdById, createdAt } = await withSums(batch);
  return {
    number,
    entryCount: entryCount ?? 0,
    through: today("UTC", through),
    total: toMoney(Number(total), directory.currency),
    expenses: toMoney(Number(expenses), directory.currency),
    createdBy: personOf(directory, createdById).name,
    createdAt: createdAt.toISOString(),
  };
}

/** Closes the books through a day. No other command runs during that moment, and every later one books after that day. */
export async function createBatch(caller: Person, input: unknown): Promise<BatchView> {
  const before = await loadDirectory();
  requireBookkeeper(scopeFor(before, caller).actor);
  const { through: chosen, seen } = parseInput(batchSchema, input);
  const ahead = await surveyAhead(before, openSpan(before, chosen));
  const batch = await changeCompany(caller, async ({ actor, directory }) => {
    requireBookkeeper(actor);
    const span = openSpan(directory, chosen);
    const { through } = span;
    if (through > today(directory.timeZone)) throw invalidField("through", t("That day has not come yet."));
    const { count, accounts } = await finishSurvey(directory, span, ahead);
    if (count === 0) throw invalidField("through", t("Every entry up to that day is already closed."));
    // Entries are never changed or erased, so the same count means the same figures.
    if (seen) requireAsSeen(seen, { entryCount: count });
    const uncoded = directory.categories.filter(({ id }) => accounts.includes(id)).map(({ name }) => name);
    if (uncoded.length > 0)
      throw invalidField(
        "through",
        t("First give these categories a code, under Account codes: {uncoded}.", {
          uncoded: uncoded.join(", "),
        }),
      );
    const ledger = await ledgerAccounts();
    const clash = sharedCodes(directory, chartOf(directory, ledger, say)).find(({ blocks }) => blocks);
    if (clash)
      throw invalidField(
        "through",
        `${describeSharing(clash)} ${t("An expense needs an account of its own.")}`,
      );

    const number = ((await db().journalBatch.aggregate({ _max: { number: true } }))._max.number ?? 0) + 1;
    await recordActivity("journal_batched", actor.id, {
      subject: phrase("{number}, through {day}", { number, day: { day: through } }),
    });
    const days = { after: new Date(span.after ?? BEFORE_ANY_ENTRY), through: new Date(through) };
    return db().journalBatch.create({
      data: {
        number,
        ...days,
        accounts: chartOf(directory, ledger),
        createdById: actor.id,
        createdAt: now(),
      },
    });
  });
  return presentBatch(await loadDirectory(), batch);
}

export async function listBatches(caller: Person, input: unknown): Promise<Page<BatchView>> {
  requireOverseer(caller);
  const { cursor, limit } = parseInput(pageQuery, input);
  const batches = await db().journalBatch.findMany({
    where: { number: { lt: readCursor(cursor, z.int32()) ?? undefined } },
    orderBy: { number: "desc" },
    take: limit + 1,
  });
  const directory = await loadDirectory();
  const views: BatchView[] = [];
  for (const batch of batches) views.push(await presentBatch(directory, batch));
  return toPage(views, limit, ({ number }) => number);
}

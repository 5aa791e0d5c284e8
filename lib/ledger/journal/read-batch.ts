import { t } from "@/lib/language";
import {
  type Lists,
  nameIn,
  type Person,
  personOf,
  type Staff,
  type TaxCode,
} from "@/lib/org/company/directory";
import { fieldsByName, fieldText } from "@/lib/org/company/field-values";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { extended } from "@/lib/platform/extended";
import { Problem } from "@/lib/platform/problem";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import { type Chart, type Role, roleOf } from "./accounts";
import { spanOf } from "./batches";
import type { Posting } from "./postings";
import { type StoredEntry, selectEntries } from "./store";

const ENTRIES_A_PAGE = 200;

export interface BookedPosting {
  role: Role;
  /** The key by which the journal knows the account. */
  account: string;
  accountCode: string;
  accountName: string;
  /** In minor units of the company's currency. A debit is above zero. */
  amount: number;
  /** The postings of one line share it. */
  lineId: string | null;
  personName: string;
  merchant: string | null;
  spentOn: string | null;
  department: string | null;
  fields: Record<string, string>;
  taxCode: Pick<TaxCode, "name" | "rate" | "reclaimable" | "xeroName" | "datevKey"> | null;
}

export type BookedEntry = Pick<StoredEntry, "id" | "date" | "memo" | "person" | "requestNumber"> & {
  kind: string;
  postings: BookedPosting[];
};

export interface ClosedBatch {
  number: number;
  /** The first day that has an entry. */
  from: string;
  through: string;
  createdAt: Date;
  /** In pages, with no transaction open between them. */
  entries(): AsyncGenerator<BookedEntry[]>;
}

export function describePosting(directory: Staff & Lists, chart: Chart, posting: Posting): BookedPosting {
  const { account, amount, lineId = null, merchant = null, spentOn = null } = posting;
  const fields = Object.entries(fieldsByName(directory, posting.fields ?? {})).map(([name, value]) => [
    name,
    fieldText(value),
  ]);
  return {
    account,
    amount,
    lineId,
    merchant,
    spentOn,
    role: roleOf(directory, account),
    accountCode: chart[account]?.code ?? "",
    accountName: chart[account]?.name ?? "",
    personName: personOf(directory, posting.personId).name,
    department: nameIn(directory.departments, posting.departmentId ?? null),
    fields: Object.fromEntries(fields),
    taxCode: directory.taxCodes.find(({ id }) => id === posting.taxCodeId) ?? null,
  };
}

/** A batch's entries, with account codes and names as they were when it was closed. */
export async function readBatch(caller: Person, number: string): Promise<ClosedBatch> {
  requireOverseer(caller);
  const batch = /^\d{1,9}$/.test(number)
    ? await db().journalBatch.findFirst({ where: { number: Number(number) } })
    : null;
  if (!batch) throw new Problem("not_found", t("There is no such closed period."));
  const [directory, span] = [await loadDirectory(), spanOf(batch)];
  const first = await db().journalEntry.aggregate({
    where: batch.after ? { batchNumber: null, date: { gt: batch.after } } : { batchNumber: batch.number },
    _min: { date: true },
  });
  return {
    number: batch.number,
    from: today("UTC", first._min.date ?? batch.through),
    through: span.through,
    createdAt: batch.createdAt,
    async *entries() {
      let page = await selectEntries(span, undefined, ENTRIES_A_PAGE);
      for (; page.length > 0; page = await selectEntries(span, page.at(-1), ENTRIES_A_PAGE)) {
        await giveWayToCommands();
        yield page.map((entry) =>
          extended(entry, {
            postings: entry.postings.map((posting) =>
              describePosting(directory, batch.accounts as Chart, posting),
            ),
          }),
        );
      }
    },
  };
}

import { isDeepStrictEqual } from "node:util";
import { allOf, type Phrase, phrase, say, t } from "@/lib/language";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import { type Lists, type Person, readNamed } from "@/lib/org/company/directory";
import { directoryAfter } from "@/lib/org/company/new-version";
import { allow, isFinance } from "@/lib/org/company/permissions";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { inEnglish } from "@/lib/platform/call-locale";
import { db } from "@/lib/platform/database/database";
import { groupBy } from "@/lib/platform/group-by";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { DEFAULT_LEDGER, LEDGER_NAMES } from "./ledger";
import { accountsChangeSchema, type Closing, type LedgerAccounts } from "./schema";

/** By the key that postings name them with. A batch keeps a copy. */
export type Chart = Record<string, { code: string | null; name: string }>;

export type Role = "expense" | "tax" | "payable" | "receivable" | "card" | "bank";

export function requireBookkeeper(person: Person): void {
  allow(isFinance(person), t("Only finance can make changes in Accounting."));
}

export async function ledgerAccounts(): Promise<LedgerAccounts> {
  const { ledgerAccounts } = await db().company.findFirstOrThrow({ select: { ledgerAccounts: true } });
  return { ...DEFAULT_LEDGER, ...(ledgerAccounts as Partial<LedgerAccounts> | null) };
}

export function roleOf({ taxCodes }: Lists, account: string): Role {
  if (taxCodes.some(({ id }) => id === account)) return "tax";
  return account !== "uncategorised" && account in LEDGER_NAMES ? (account as Role) : "expense";
}

/** Every account with its code and name. Files have the names in English, and screens pass `say`. */
export function chartOf(
  { categories, taxCodes }: Lists,
  ledger: LedgerAccounts,
  word: (name: Phrase) => string = inEnglish,
): Chart {
  return Object.fromEntries([
    ...Object.entries(LEDGER_NAMES).map(([key, name]) => [
      key,
      { code: ledger[key as keyof LedgerAccounts], name: word(name) },
    ]),
    ...categories.map(({ id, accountCode, name }) => [id, { code: accountCode, name }]),
    ...taxCodes.map(({ id, accountCode, name }) => [id, { code: accountCode ?? ledger.tax, name }]),
  ]);
}

/** Codes that several accounts have. An expense under the code of anything else is always a mistake, and blocks a close. */
export function sharedCodes(
  directory: Lists,
  chart: Chart,
): (Closing["sharedCodes"][number] & { roles: number })[] {
  const coded = Object.entries(chart).filter(([, { code }]) => code);
  return [...groupBy(coded, ([, { code }]) => code?.toLowerCase()).values()].flatMap((accounts) => {
    const roles = new Set(accounts.map(([key]) => roleOf(directory, key)));
    // Tax codes are meant to share the account for tax.
    if (accounts.length === 1 || (roles.size === 1 && roles.has("tax"))) return [];
    const names = accounts.map(([, { name }]) => name);
    return {
      code: accounts[0][1].code ?? "",
      names,
      roles: roles.size,
      blocks: roles.size > 1 && roles.has("expense"),
    };
  });
}

export function describeSharing({ code, names }: Closing["sharedCodes"][number]): string {
  return t("{names} have the same code, {code}.", { names: allOf(names), code });
}

export function setLedgerAccounts(caller: Person, input: unknown): Promise<LedgerAccounts> {
  return changeCompany(caller, async ({ actor, directory }) => {
    requireBookkeeper(actor);
    const { categories = [], seen, shareCodes, ...given } = parseInput(accountsChangeSchema, input);
    const before = await ledgerAccounts();
    requireAsSeen(seen, before);
    const accounts = { ...given, receivable: given.receivable ?? before.receivable };
    const changes = changesBetween(before, accounts);
    for (const [index, { name, accountCode, seen }] of categories.entries()) {
      const id = readNamed(`categories.${index}.name`, directory.categories, name);
      const was = directory.categories.find((category) => category.id === id)?.accountCode ?? null;
      requireAsSeen(seen, { accountCode: was });
      if (was === (accountCode || null)) continue;
      changes.push(...changesBetween({ [name]: was }, { [name]: accountCode }));
      await db().category.update({ where: { id }, data: { accountCode: accountCode || null } });
    }

    const known = sharedCodes(directory, chartOf(directory, before, say));
    const changed = await directoryAfter(directory);
    const clash = sharedCodes(changed, chartOf(changed, accounts, say))
      .filter((shared) => !known.some((other) => isDeepStrictEqual(other, shared)))
      .find(({ roles, blocks }) => blocks || (roles > 1 && !shareCodes));
    if (clash?.blocks)
      throw new Problem(
        "invalid",
        `${describeSharing(clash)} ${t("An expense needs an account of its own.")}`,
      );
    if (clash)
      throw invalidField("shareCodes", `${describeSharing(clash)} ${t("Confirm that if you mean it.")}`);

    await recordActivity("list_changed", actor.id, { subject: phrase("the journal's accounts"), changes });
    await db().company.updateMany({ data: { ledgerAccounts: accounts } });
    return accounts;
  });
}

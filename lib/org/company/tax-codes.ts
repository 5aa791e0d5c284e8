import { phrase, sortByName, t } from "@/lib/language";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, wholePage } from "@/lib/platform/paging";
import { invalidField } from "@/lib/platform/problem";
import { changeCompany } from "./change-company";
import { recordSave, toReplace } from "./change-lists";
import { type Lists, type Person, readNamed, type TaxCode } from "./directory";
import { loadDirectory } from "./load-directory";
import { allow, isAdmin, isFinance, requireOverseer } from "./permissions";
import { taxCodeSchema } from "./schema";

/** Recoding a line and exporting a closed month both read a code's terms again, and must find them as they were. */
async function requireSameTerms(
  code: TaxCode,
  { rate, reclaimable }: Pick<TaxCode, "rate" | "reclaimable">,
): Promise<void> {
  const isSameRate = Number(rate) === Number(code.rate);
  if (isSameRate && reclaimable === code.reclaimable) return;
  const used = { where: { taxCodeId: code.id }, select: { taxCodeId: true } } as const;
  if ((await db().line.findFirst(used)) ?? (await db().posting.findFirst(used)))
    throw invalidField(
      isSameRate ? "reclaimable" : "rate",
      t("Expenses already have this tax code, so this cannot change. Archive it, and add another."),
    );
}

/** Adds a tax code or, given an id, replaces one. What is already booked stays as it was. */
export function saveTaxCode(caller: Person, id: string | null, input: unknown): Promise<{ id: string }> {
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(isFinance(actor) || isAdmin(actor), t("Only finance and admins can change tax codes."));
    const { seen, accountCode, xeroName, datevKey, ...given } = parseInput(taxCodeSchema, input);
    const existing = toReplace(directory.taxCodes, id, given.name);
    requireAsSeen(seen, existing);
    if (existing) await requireSameTerms(existing, given);
    const data = {
      ...given,
      accountCode: accountCode || null,
      xeroName: xeroName || null,
      datevKey: datevKey || null,
    };
    await recordSave(
      actor,
      phrase("the tax code {name}", { name: data.name }),
      existing ?? { archived: false },
      data,
    );
    const select = { id: true } as const;
    return existing
      ? db().taxCode.update({ where: { id: existing.id }, data, select })
      : db().taxCode.create({ data, select });
  });
}

export async function listTaxCodes(caller: Person): Promise<Page<TaxCode>> {
  requireOverseer(caller);
  return wholePage(sortByName((await loadDirectory()).taxCodes));
}

/** A line may keep the code that it has, even if that has since been archived. */
export function readTaxCode(
  path: string,
  { taxCodes }: Lists,
  name: string | null | undefined,
  keptId?: string | null,
): TaxCode | undefined {
  const offered = taxCodes.filter(({ id, archived }) => !archived || id === keptId);
  const id = name ? readNamed(`${path}.taxCode`, offered, name) : null;
  return offered.find((code) => code.id === id);
}

import { phrase, sortByName, t } from "@/lib/language";
import { type Currency, toDecimal, toMoney } from "@/lib/money/amount";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { parseInput, readAmount } from "@/lib/platform/input";
import { type Page, wholePage } from "@/lib/platform/paging";
import { Problem } from "@/lib/platform/problem";
import { type Fields, recordActivity } from "./activity";
import { changeLists, itemOf, recordSave, toReplace } from "./change-lists";
import type { Category, Directory, Named, Person } from "./directory";
import { loadDirectory } from "./load-directory";
import { requireOverseer } from "./permissions";
import { type CategoryView, categorySchema, departmentSchema } from "./schema";

type Id = { id: string };

function presentCategory({ cap, ...category }: Category, currency: Currency): CategoryView {
  return { ...category, cap: cap === null ? null : toMoney(cap, currency) };
}

/** Adds a category or, given an id, replaces one. */
export function saveCategory(caller: Person, id: string | null, input: unknown): Promise<Id> {
  return changeLists(caller, async ({ actor, directory: { currency, categories } }) => {
    const { name, accountCode, cap, archived = false, seen } = parseInput(categorySchema, input);
    const existing = toReplace(categories, id, name);
    requireAsSeen(seen, existing && presentCategory(existing, currency));
    const data = {
      name,
      accountCode: accountCode || null,
      cap: cap ? readAmount("cap", cap, currency) : null,
      archived,
    };
    const fields = (category: typeof data): Fields => ({
      ...category,
      id: null,
      cap: category.cap === null ? null : toDecimal(category.cap, currency),
    });
    const before = existing ? fields(existing) : { archived: false };
    await recordSave(actor, phrase("the category {name}", { name }), before, fields(data));
    const select = { id: true } as const;
    return existing
      ? db().category.update({ where: { id: existing.id }, data, select })
      : db().category.create({ data, select });
  });
}

export function saveDepartment(caller: Person, id: string | null, input: unknown): Promise<Id> {
  return changeLists(caller, async ({ actor, directory }) => {
    const { seen, ...data } = parseInput(departmentSchema, input);
    const existing = toReplace(directory.departments, id, data.name);
    requireAsSeen(seen, existing);
    await recordSave(actor, phrase("the department {name}", { name: data.name }), existing, data);
    return existing
      ? db().department.update({ where: { id: existing.id }, data })
      : db().department.create({ data });
  });
}

function whyInUse({ people, budgets, policies }: Directory, id: string, name: string): string | null {
  if ([...people.values()].some(({ departmentId }) => departmentId === id))
    return t("People are still using {name}.", { name });
  if (budgets.some(({ departmentId }) => departmentId === id))
    return t("A budget is still using {name}.", { name });
  return JSON.stringify(policies).includes(id)
    ? t("A version of the policy is still using {name}.", { name })
    : null;
}

/** Reports and the files of closed months name a department by its id, and so will the requests that wait. */
async function hasSpending(id: string): Promise<boolean> {
  const booked = await db().tally.findFirst({ where: { kind: "spending", key: { endsWith: id } } });
  const waiting = await db().request.findFirst({
    where: {
      status: { in: ["pending", "changes_requested"] },
      facts: { path: ["departmentId"], equals: id },
    },
    select: { id: true },
  });
  return Boolean(booked ?? waiting);
}

export function removeDepartment(caller: Person, id: string): Promise<Id> {
  return changeLists(caller, async ({ actor, directory }) => {
    const { name } = itemOf(directory.departments, id);
    const inUse = whyInUse(directory, id, name);
    if (inUse) throw new Problem("conflict", inUse);
    if (await hasSpending(id))
      throw new Problem("conflict", t("{name} has expenses, so it must stay. You can rename it.", { name }));
    await recordActivity("list_item_removed", actor.id, {
      subject: phrase("the department {name}", { name }),
    });
    return db().department.delete({ where: { id } });
  });
}

export async function listCategories(caller: Person): Promise<Page<CategoryView>> {
  requireOverseer(caller);
  const { categories, currency } = await loadDirectory();
  return wholePage(sortByName(categories).map((category) => presentCategory(category, currency)));
}

export async function listDepartments(): Promise<Page<Named>> {
  return wholePage(sortByName((await loadDirectory()).departments));
}

import type { SkippedRow } from "@/lib/intake/tables/cells";
import { mapInTurns } from "@/lib/intake/tables/in-turns";
import { t } from "@/lib/language";
import { extended } from "@/lib/platform/extended";
import type { Pace } from "@/lib/platform/services/pace";
import type { Person, Staff } from "../company/directory";
import type { PersonRow } from "./read-people-sheet";

/** A row whose manager is now an address. */
export type PlannedRow = PersonRow & { existing?: Person };

const fold = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** Finds a manager's address from an address or a name, among the file's people and the company's. */
async function managerFinder(
  directory: Staff,
  rows: PersonRow[],
  pace: Pace,
): Promise<(written: string) => string[]> {
  const found = new Map<string, Set<string>>();
  for (const { email, name } of [...directory.people.values(), ...rows]) {
    await pace();
    for (const key of [email, fold(name)]) found.set(key, (found.get(key) ?? new Set<string>()).add(email));
  }
  return (written) => [...(found.get(fold(written)) ?? [])];
}

/** Everyone who is on a reporting loop. Each person is walked over once. */
async function onLoops(
  emails: string[],
  managerOf: (email: string) => string | undefined,
): Promise<string[]> {
  const walkedBy = new Map<string, string>();
  const loops = await mapInTurns(emails, (start) => {
    const path: string[] = [];
    let at: string | undefined = start;
    for (; at && !walkedBy.has(at); at = managerOf(at)) {
      walkedBy.set(at, start);
      path.push(at);
    }
    return at && walkedBy.get(at) === start && path.length > 0 ? path.slice(path.indexOf(at)) : [];
  });
  return loops.flat();
}

/** Which rows can be applied together, and why each of the others cannot. */
export async function planImport(
  directory: Staff,
  rows: PersonRow[],
  pace: Pace,
): Promise<{ planned: PlannedRow[]; skipped: SkippedRow[] }> {
  const findManager = await managerFinder(directory, rows, pace);
  const planned = new Map<string, PlannedRow>();
  const reports = new Map<string, string[]>();
  const skipped: SkippedRow[] = [];
  const currentManager = (email: string): string | undefined =>
    directory.people.get(directory.byAddress.get(email)?.managerId ?? "")?.email;

  function skip(first: PersonRow, reason: string): void {
    const queue: [PersonRow, string][] = [[first, reason]];
    for (const [{ row, email }, why] of queue) {
      if (!planned.delete(email)) continue;
      skipped.push({ row, reason: why });
      if (directory.byAddress.has(email)) continue;
      for (const report of reports.get(email) ?? []) {
        const next = planned.get(report);
        if (next) queue.push([next, t("Their manager, on row {row}, is skipped.", { row })]);
      }
    }
  }

  function obstacle({ email, manager: written }: PersonRow, [manager, namesake]: string[]): string | null {
    if (directory.byAddress.get(email)?.active === false)
      return t("{email} is deactivated. Reactivate them first.", { email });
    if (!written) return null;
    if (!manager)
      return t("The manager “{written}” is neither in this file nor in the company.", { written });
    if (namesake)
      return t("More than one person is called “{written}”. Give the manager's email.", { written });
    const left = directory.byAddress.get(manager)?.active === false && currentManager(email) !== manager;
    return left ? t("The manager {manager} is deactivated.", { manager }) : null;
  }

  const obstacles = await mapInTurns(rows, (row) => {
    const managers = row.manager ? findManager(row.manager) : [];
    // Exports often name the top person as their own manager.
    const manager = managers[0] === row.email ? null : (managers[0] ?? null);
    planned.set(row.email, extended(row, { manager, existing: directory.byAddress.get(row.email) }));
    if (manager && !reports.get(manager)?.push(row.email)) reports.set(manager, [row.email]);
    return { row, reason: obstacle(row, managers) };
  });
  for (const { row, reason } of obstacles) if (reason) skip(row, reason);

  // A skipped row keeps its old manager, which can close another loop.
  for (;;) {
    const looped = await onLoops(
      [...planned.keys()],
      (email) => planned.get(email)?.manager ?? currentManager(email),
    );
    const culprits = looped.flatMap((email) => planned.get(email) ?? []).filter(({ manager }) => manager);
    if (culprits.length === 0) return { planned: [...planned.values()], skipped };
    for (const row of culprits)
      skip(row, t("Reporting to {manager} would make a reporting loop.", { manager: row.manager ?? "" }));
  }
}

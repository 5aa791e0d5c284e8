import { extended } from "@/lib/platform/extended";
import type { Person, Staff } from "./directory";
import type { RoleHolders } from "./org-chart";

export type PersonRow = Omit<Person, "canDecide" | "hasReports"> & Partial<Person>;
type People = Pick<Staff, "people" | "byAddress" | "roleHolders">;

const NOBODY: People = { people: new Map(), byAddress: new Map(), roleHolders: { finance: [], admin: [] } };

function roleHoldersAmong(withRoles: Person[]): RoleHolders {
  withRoles.sort((a, b) => a.name.localeCompare(b.name, "en") || a.id.localeCompare(b.id, "en"));
  const holdersOf = (role: keyof RoleHolders): string[] =>
    withRoles.filter(({ roles }) => roles.includes(role)).map(({ id }) => id);
  return { finance: holdersOf("finance"), admin: holdersOf("admin") };
}

/**
 * The same people, with those of `changedIds` replaced by their rows, or left out if they have none. It works out again
 * who manages, who can decide and who holds each role. Everyone who is unaffected stays the same object.
 */
export function staffAfter(before: People, changedIds: string[], rows: PersonRow[]): People {
  if (changedIds.length + rows.length === 0)
    return { people: before.people, byAddress: before.byAddress, roleHolders: before.roleHolders };
  const people = new Map<string, PersonRow>(before.people);
  const byAddress = new Map(before.byAddress);
  const remaining = new Set(rows.map(({ id }) => id));
  for (const id of changedIds) {
    byAddress.delete(people.get(id)?.email ?? "");
    if (!remaining.has(id)) people.delete(id);
  }
  for (const row of rows) people.set(row.id, row);

  const managers = new Set<string | null>();
  for (const { active, managerId } of people.values()) if (active) managers.add(managerId);
  const withRoles: Person[] = [];
  for (const row of people.values()) {
    const hasReports = managers.has(row.id);
    // Roles combine: an auditor who is also a manager, finance or an admin may act as that.
    const isOnlyAuditor = row.roles.length === 1 && row.roles[0] === "auditor";
    const canDecide = row.active && (hasReports || !isOnlyAuditor);
    let person = row as Person;
    if (row.hasReports !== hasReports || row.canDecide !== canDecide || remaining.has(row.id)) {
      person = extended(row, { hasReports, canDecide });
      people.set(person.id, person);
      byAddress.set(person.email, person);
    }
    if (canDecide && person.roles.length > 0) withRoles.push(person);
  }
  return { people: people as Map<string, Person>, byAddress, roleHolders: roleHoldersAmong(withRoles) };
}

export function staffOf(rows: PersonRow[]): People {
  return staffAfter(NOBODY, [], rows);
}

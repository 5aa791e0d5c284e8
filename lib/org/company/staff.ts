import { extended } from "@/lib/platform/extended";
import type { Person, Staff } from "./directory";
import type { RoleHolders } from "./org-chart";

export type PersonRow = Omit<Person, "canDecide" | "hasReports"> & Partial<Person>;
type People = Pick<Staff, "people" | "byAddress" | "roleHolders">;

/** Works out who manages, who can decide and who holds each role. A person for whom those hold keeps their identity. */
export function staffOf(rows: PersonRow[]): People {
  const managers = new Set<string | null>();
  for (const { active, managerId } of rows) if (active) managers.add(managerId);
  const [people, byAddress] = [new Map<string, Person>(), new Map<string, Person>()];
  const withRoles: Person[] = [];
  for (const row of rows) {
    const hasReports = managers.has(row.id);
    // Roles combine: an auditor who is also a manager, finance or an admin may act as that.
    const canDecide = row.active && (hasReports || row.roles.join() !== "auditor");
    const isSame = row.hasReports === hasReports && row.canDecide === canDecide;

    const person = isSame ? (row as Person) : extended(row, { hasReports, canDecide });
    people.set(person.id, person);
    byAddress.set(person.email, person);
    if (canDecide && person.roles.length > 0) withRoles.push(person);
  }
  withRoles.sort((a, b) => a.name.localeCompare(b.name, "en") || a.id.localeCompare(b.id, "en"));
  const holdersOf = (role: keyof RoleHolders): string[] =>
    withRoles.filter(({ roles }) => roles.includes(role)).map(({ id }) => id);
  return { people, byAddress, roleHolders: { finance: holdersOf("finance"), admin: holdersOf("admin") } };
}

/** All that `staffOf` goes by. */
const PLACE = ["active", "managerId", "roles", "name", "email"] as const;

/** The same people, with those of `changedIds` replaced by their rows, or left out if they have none. */
export function staffAfter(before: People, changedIds: string[], rows: PersonRow[]): People {
  const { people, byAddress, roleHolders } = before;
  if (changedIds.length === 0) return { people, byAddress, roleHolders };
  const [row] = rows;
  const was = row && changedIds.length === 1 ? people.get(row.id) : undefined;
  // The usual change, such as a preference, moves nobody. Copying two maps is then far quicker than making them.
  if (row && was && PLACE.every((field) => String(row[field]) === String(was[field]))) {
    const person = Object.assign({}, was, row);
    return {
      people: new Map(people).set(person.id, person),
      byAddress: new Map(byAddress).set(person.email, person),
      roleHolders,
    };
  }
  const changed = new Set(changedIds);
  return staffOf([...[...people.values()].filter(({ id }) => !changed.has(id)), ...rows]);
}

import { holdersOf } from "@/lib/hitl/pause";
import { sortByName, t } from "@/lib/language";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { allow, isAdmin } from "@/lib/org/company/permissions";
import { staffOf } from "@/lib/org/company/staff";
import { findPerson } from "@/lib/org/people/find-person";
import type { DeactivationPreview } from "@/lib/org/people/schema";
import { PAUSE_KINDS } from "../graph/pauses";
import { groupWaitingRequests } from "../store/find-waiting";

/** Routes the waiting requests as if the person had left, by the rules that will move them. Nothing is saved. */
export async function previewDeactivation(caller: Person, address: string): Promise<DeactivationPreview> {
  allow(isAdmin(caller), t("Only an admin can change people."));
  const directory = await loadDirectory();
  const { id } = findPerson(directory, address);
  const people = [...directory.people.values()];
  const without = {
    ...directory,
    ...staffOf(people.map((person) => (person.id === id ? { ...person, active: false } : person))),
  };
  const namesOf = (some: Person[]): string[] => sortByName(some).map(({ name }) => name);

  const moves = new Map<string, DeactivationPreview["moves"][number]>();
  for (const group of await groupWaitingRequests([id])) {
    if (!group.holders.includes(id)) continue;
    const holders = holdersOf(PAUSE_KINDS, group, without).holders.map(({ by }) => personOf(without, by));
    const key = holders
      .map((holder) => holder.id)
      .sort()
      .join();
    moves.set(key, { count: (moves.get(key)?.count ?? 0) + group.ids.length, to: namesOf(holders) });
  }
  return {
    moves: [...moves.values()].sort((one, other) => other.count - one.count),
    reports: namesOf(people.filter(({ active, managerId }) => active && managerId === id)),
  };
}

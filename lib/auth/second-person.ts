import { sortByName } from "@/lib/language";
import type { Person, Staff } from "@/lib/org/company/directory";
import { findSecondPeople, hasStanding, type Standing } from "@/lib/org/people/access-grants";
import { db } from "@/lib/platform/database/database";

const RECOVERY: Standing[] = ["manager", "finance", "admin"];
const EMAIL_CHANGE: Standing[] = ["admin"];

export function secondPeopleForRecovery(
  directory: Staff,
  adminId: string,
  person: Person,
): Promise<Person[]> {
  return findSecondPeople(directory, adminId, person, RECOVERY);
}

export function secondAdminsForEmail(directory: Staff, adminId: string, person: Person): Promise<Person[]> {
  return findSecondPeople(directory, adminId, person, EMAIL_CHANGE);
}

/** Who may confirm now: those who could when the admin acted, and still can. A person may confirm their own new email. */
export async function confirmersOf(
  { people }: Staff,
  person: Person,
): Promise<Record<"recovery" | "email", Person[]>> {
  const noted = await db().person.findFirstOrThrow({
    where: { id: person.id },
    select: { holdConfirmerIds: true, newEmailConfirmerIds: true },
  });
  const isFree = ({ active, holdId }: Person): boolean => active && !holdId;
  const still = (ids: string[], standings: Standing[]): Person[] =>
    ids
      .flatMap((id) => people.get(id) ?? [])
      .filter((other) => standings.some((standing) => hasStanding(other, standing, person)));
  return {
    recovery: still(noted.holdConfirmerIds, RECOVERY).filter(isFree),
    email: [person, ...still(noted.newEmailConfirmerIds, EMAIL_CHANGE)].filter(isFree),
  };
}

export const namesOf = (people: Person[]): string[] => sortByName(people).map(({ name }) => name);

import { daysFromNow, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { groupBy } from "@/lib/platform/group-by";
import type { Person, Staff } from "../company/directory";

/** For this long, someone whom an admin gave an account or a role does not count as a second person beside them. */
export const GRANT_DAYS = 14;

/** What lets someone vouch for a person: a role, or being their manager. */
export type Standing = "admin" | "finance" | "manager";

interface Grant {
  personId: string;
  /** "manager" is kept on the person whose manager was chosen. */
  what: Standing | "account";
}

export async function recordGrants(admin: Person, grants: Grant[]): Promise<void> {
  await db().accessGrant.deleteMany({ where: { at: { lte: daysFromNow(-GRANT_DAYS) } } });
  await db().accessGrant.createMany({
    data: grants.map((grant) => ({ ...grant, adminId: admin.id, at: now() })),
  });
}

/** What those who were already there have gained. A newcomer's invitation is recorded with its link. */
export function grantsBetween(
  before: Staff,
  changed: Pick<Person, "id" | "active" | "roles" | "managerId">[],
): Grant[] {
  return changed.flatMap(({ id, active, roles, managerId }) => {
    const was = before.people.get(id);
    if (!was) return [];
    const gained: Grant["what"][] = (["admin", "finance"] as const).filter(
      (role) => roles.includes(role) && !was.roles.includes(role),
    );
    if (active && !was.active) gained.push("account");
    if (managerId && managerId !== was.managerId) gained.push("manager");
    return gained.map((what) => ({ personId: id, what }));
  });
}

export function hasStanding(other: Person, standing: Standing, person: Person): boolean {
  return standing === "manager" ? person.managerId === other.id : other.roles.includes(standing);
}

/**
 * Who can check what `admin` does to the account of `person`. Two people may be one if either lately gave the other
 * their standing, directly or through further admins, or if both got it from the same admin.
 */
export async function findSecondPeople(
  { people }: Staff,
  adminId: string,
  person: Person,
  standings: Standing[],
): Promise<Person[]> {
  const recent = await db().accessGrant.findMany({ where: { at: { gt: daysFromNow(-GRANT_DAYS) } } });
  const grants = groupBy(recent, ({ personId, what }) => `${personId} ${what}`);
  const giversOf = (id: string, what: Grant["what"]): string[] =>
    grants.get(`${id} ${what}`)?.map((grant) => grant.adminId) ?? [];

  function withTheirGivers(adminIds: string[]): Set<string> {
    const all = new Set(adminIds);
    for (const id of all)
      for (const giver of [...giversOf(id, "account"), ...giversOf(id, "admin")]) all.add(giver);
    return all;
  }
  const adminsSide = withTheirGivers([adminId]);

  function standsApart(other: Person, standing: Standing): boolean {
    if (!hasStanding(other, standing, person)) return false;
    const givers = [
      ...giversOf(other.id, "account"),
      ...giversOf(standing === "manager" ? person.id : other.id, standing),
    ];
    return ![other.id, ...withTheirGivers(givers)].some((id) => adminsSide.has(id));
  }
  return [...people.values()].filter(
    (other) =>
      other.id !== person.id &&
      other.active &&
      other.joined &&
      standings.some((standing) => standsApart(other, standing)),
  );
}

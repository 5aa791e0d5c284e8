import { t } from "@/lib/language";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { defineEvent } from "@/lib/platform/events";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { changesBetween, recordActivity } from "../company/activity";
import type { ActivityData } from "../company/activity-schema";
import { changeCompany } from "../company/change-company";
import { type Person, personOf, type Staff } from "../company/directory";
import { directoryAfter } from "../company/new-version";
import { allow, isAdmin } from "../company/permissions";
import { grantsBetween, recordGrants } from "./access-grants";
import { findPerson } from "./find-person";
import { presentPerson } from "./list-people";
import { readPlacement } from "./placement";
import { type PersonView, personChangeSchema } from "./schema";

export type Changes = NonNullable<ActivityData["changes"]>;

/** The fields whose changes are recorded in the activity log. */
export function loggedFields(person: PersonView): Record<string, string | boolean | null> {
  const { name, roles, manager, department, active } = person;
  return { name, roles: roles.join(", "), manager, department, active };
}

export function requireAnAdmin(changed: Staff, field: string): void {
  if (changed.roleHolders.admin.some((id) => personOf(changed, id).joined)) return;
  throw invalidField(field, t("The company needs an admin. Make another one first."));
}

/** An admin has changed their own manager or roles, or made themselves someone's manager. */
export function isOwnAccess(actor: Person, person: Person, changes: Changes): boolean {
  return changes.some(({ field, after }) =>
    person.id === actor.id
      ? field === "manager" || field === "roles"
      : field === "manager" && after === actor.email,
  );
}

/** Carries the person's id. */
export const personDeactivated = defineEvent<string>("person deactivated");

export function updatePerson(caller: Person, address: string, input: unknown): Promise<PersonView> {
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), t("Only an admin can change people."));
    const person = findPerson(directory, address);
    const { name, roles, active, seen, ...placement } = parseInput(personChangeSchema, input);
    requireAsSeen(seen, presentPerson(directory, person));
    await db().person.update({
      where: { id: person.id },
      data: { name, roles, active, ...(await readPlacement(directory, placement, person.id)) },
    });
    if (active === false) await personDeactivated.emit(person.id);

    const changed = await directoryAfter(directory);
    requireAnAdmin(changed, active === false ? "active" : "roles");
    await recordGrants(actor, grantsBetween(directory, [personOf(changed, person.id)]));
    const after = presentPerson(changed, personOf(changed, person.id));
    const changes = changesBetween(loggedFields(presentPerson(directory, person)), loggedFields(after));
    const ownAccess = isOwnAccess(actor, person, changes);
    if (changes.length > 0)
      await recordActivity("person_changed", actor.id, { subject: after.name, changes, ownAccess });
    return after;
  });
}

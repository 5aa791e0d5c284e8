import { v7 as uuid } from "uuid";
import { requireAnswered } from "@/lib/intake/tables/columns";
import { bytesOfUpload } from "@/lib/intake/tables/upload";
import { phrase, say, t } from "@/lib/language";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { startPacing } from "@/lib/platform/services/pace";
import { changesBetween, recordActivities } from "../company/activity";
import { changeCompany } from "../company/change-company";
import { findNamed, type Lists, nameIn, type Person, type Staff } from "../company/directory";
import { loadDirectory } from "../company/load-directory";
import { directoryAfter } from "../company/new-version";
import { allow, isAdmin } from "../company/permissions";
import { MAX_LIST_ITEMS } from "../company/schema";
import { grantsBetween, recordGrants } from "./access-grants";
import {
  type PeopleImported,
  type PeoplePreview,
  peopleImportSchema,
  peopleUploadSchema,
  type RoleChange,
} from "./import-schema";
import { issueLinks } from "./invite-person";
import { presentPerson } from "./list-people";
import { type PlannedRow, planImport } from "./plan-import";
import { type PeopleReading, readPeopleSheet } from "./read-people-sheet";
import { upsertPeople } from "./store";
import { type Changes, isOwnAccess, loggedFields, requireAnAdmin } from "./update-person";

const ADMINS_ONLY = phrase("Only an admin can import people.");

async function read(caller: Person, input: unknown): Promise<PeopleReading> {
  allow(isAdmin(caller), say(ADMINS_ONLY));
  const { file, options } = parseInput(peopleUploadSchema, input);
  return readPeopleSheet(await bytesOfUpload(caller.id, file), options?.columns);
}

/** What the file does not say stays as it is. */
function changesBy(directory: Staff & Lists, row: PlannedRow): Changes {
  const { existing, name, manager, department, roles } = row;
  const before = existing ? loggedFields(presentPerson(directory, existing)) : { name };
  const known = department && (findNamed(directory.departments, department)?.name ?? department);
  const given = Object.entries({ name, manager, department: known, roles: roles?.join(", ") ?? null });
  return changesBetween(before, Object.fromEntries(given.filter(([, value]) => value !== null)));
}

interface Plan extends Pick<PeopleReading, "skipped"> {
  rows: (PlannedRow & { changes: Changes })[];
  unchanged: number;
  /** Those that the file asks for and the admin has not confirmed. */
  roleChanges: RoleChange[];
}

const keyOf = ({ email, before, after }: RoleChange): string =>
  `${email} ${before.toSorted()} ${after.toSorted()}`;

/** A "Role" column may hold job titles, so a role changes only where the admin has confirmed that for the person. */
async function plan(
  directory: Staff & Lists,
  reading: Pick<PeopleReading, "rows" | "skipped">,
  confirmedRoles: RoleChange[] = [],
): Promise<Plan> {
  const pace = startPacing();
  const { planned, skipped } = await planImport(directory, reading.rows, pace);
  const confirmed = new Set(confirmedRoles.map(keyOf));
  const roleChanges: RoleChange[] = [];
  function withConfirmedRoles(row: PlannedRow): PlannedRow {
    const before = row.existing?.roles.toSorted() ?? [];
    if (!row.roles || row.roles.join() === before.join()) return row;
    const change = { email: row.email, name: row.name, before, after: row.roles };
    if (confirmed.has(keyOf(change))) return row;
    roleChanges.push(change);
    return { ...row, roles: null };
  }
  const rows: Plan["rows"] = [];
  for (const given of planned) {
    const row = withConfirmedRoles(given);
    const changes = changesBy(directory, row);
    if (!row.existing || changes.length > 0) rows.push({ ...row, changes });
    await pace();
  }
  return {
    rows,
    roleChanges,
    unchanged: planned.length - rows.length,
    skipped: [...reading.skipped, ...skipped].sort((a, b) => a.row - b.row),
  };
}

export async function previewPeopleImport(caller: Person, input: unknown): Promise<PeoplePreview> {
  const { columns, ...reading } = await read(caller, input);
  const { rows, ...rest } = await plan(await loadDirectory(), reading);
  const shown = rows.map(({ row, email, name, existing, changes }) => {
    return { row, email, name, isNew: !existing, changes };
  });
  return { ...reading, ...rest, options: { columns }, rows: shown };
}

/** Ids by lower-case name, after adding the departments that are new. */
async function departmentIds({ departments }: Lists, rows: PlannedRow[]): Promise<Map<string, string>> {
  const all = new Map(departments.map((department) => [department.name.toLowerCase(), department]));
  for (const { department: name } of rows) {
    if (name && !all.has(name.toLowerCase())) all.set(name.toLowerCase(), { id: uuid(), name });
  }
  if (all.size > MAX_LIST_ITEMS)
    throw new Problem(
      "invalid",
      t("That would make more than {most} departments. Check the department column.", {
        most: MAX_LIST_ITEMS,
      }),
    );
  await db().department.createMany({ data: [...all.values()].filter(({ id }) => !nameIn(departments, id)) });
  return new Map([...all].map(([key, { id }]) => [key, id]));
}

/** Invites the people who are new and updates the rest. Nobody is removed for being absent from the file. */
export async function importPeople(caller: Person, input: unknown): Promise<PeopleImported> {
  const reading = requireAnswered(await read(caller, input));
  const { confirmedRoles } = parseInput(peopleImportSchema, input);
  // Planned while commands go on, and again under the lock only if the company has changed since.
  const before = await loadDirectory();
  const ahead = await plan(before, reading, confirmedRoles);
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), say(ADMINS_ONLY));
    const { rows, skipped, unchanged, roleChanges } =
      directory.version === before.version ? ahead : await plan(directory, reading, confirmedRoles);
    const newcomers = new Map(
      rows.filter(({ existing }) => !existing).map(({ email, name }) => [email, { id: uuid(), email, name }]),
    );
    const idOf = (email: string): string | undefined =>
      (directory.byAddress.get(email) ?? newcomers.get(email))?.id;
    const departments = await departmentIds(directory, rows);
    const people = rows.map(({ email, name, roles, manager, department, existing }) => ({
      id: idOf(email) as string,
      active: existing?.active ?? true,
      email,
      name,
      roles: roles ?? existing?.roles ?? [],
      managerId: (manager ? idOf(manager) : existing?.managerId) ?? null,
      departmentId: department ? departments.get(department.toLowerCase()) : existing?.departmentId,
    }));
    // One statement, so that a manager may come after their reports.
    await upsertPeople(people);
    if (rows.some(({ changes }) => changes.some(({ field }) => field === "roles")))
      requireAnAdmin(await directoryAfter(directory), "file");
    await recordGrants(actor, grantsBetween(directory, people));
    await recordActivities(
      actor.id,
      rows.map(({ existing, name, email, changes }) =>
        existing
          ? {
              type: "person_changed",
              data: { subject: name, changes, ownAccess: isOwnAccess(actor, existing, changes) },
            }
          : { type: "person_invited", data: { subject: `${name} (${email})`, changes } },
      ),
    );
    return {
      invitations: await issueLinks(actor, [...newcomers.values()]),
      updated: rows.length - newcomers.size,
      unconfirmedRoles: roleChanges,
      unchanged,
      skipped,
    };
  });
}

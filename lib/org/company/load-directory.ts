import { t } from "@/lib/language/translate";
import { currencyOf } from "@/lib/money/currencies";
import { db, lookUp, sql } from "@/lib/platform/database/database";
import { LOCKS } from "@/lib/platform/database/locks";
import { Problem } from "@/lib/platform/problem";
import { processWide } from "@/lib/platform/process-wide";
import type { Company } from "@/prisma/generated/client";
import type { Directory, Person } from "./directory";
import type { RoleHolders } from "./org-chart";

const cache = processWide<{ directory?: Directory }>("directory", () => ({}));

export const SELECT_VERSION = `SELECT "directoryVersion" AS version FROM company`;

type Lists = Pick<
  Directory,
  "departments" | "categories" | "allowances" | "budgets" | "webhooks" | "delegations"
>;
type PersonRow = Omit<Person, "canDecide" | "hasReports">;

/** One statement, so that all its parts come from the same moment. */
export async function readDirectory(): Promise<Directory> {
  const [row] = await sql<Lists & { company: Company; people: PersonRow[]; policies: unknown[] }>(`
    SELECT to_json(company) AS company,
      to_json(ARRAY(SELECT p FROM (
        SELECT id, email, name, roles, active, joined, mail, language, "payoutCurrency", "managerId", "departmentId" FROM person ORDER BY name, id
      ) p)) AS people,
      to_json(ARRAY(SELECT d FROM department d ORDER BY name)) AS departments,
      to_json(ARRAY(SELECT c FROM category c ORDER BY name)) AS categories,
      to_json(ARRAY(SELECT a FROM allowance a ORDER BY name)) AS allowances,
      to_json(ARRAY(SELECT w FROM (SELECT id, channel, host FROM webhook ORDER BY id) w)) AS webhooks,
      to_json(ARRAY(SELECT b FROM budget b ORDER BY id)) AS budgets,
      to_json(ARRAY(SELECT d FROM delegation d ORDER BY "startsOn")) AS delegations,
      to_json(ARRAY(SELECT document FROM policy ORDER BY version)) AS policies
    FROM company`);
  if (!row) throw new Problem("unauthenticated", t("Countersign is not set up yet."));
  const { company, people: rows, ...lists } = row;

  const managers = new Set(rows.filter(({ active }) => active).map(({ managerId }) => managerId));
  const people = rows.map((person): Person => {
    const hasReports = managers.has(person.id);
    // Roles combine: an auditor who is also a manager, finance or an admin may act as that.
    const onlyAudits = person.roles.join() === "auditor" && !hasReports;
    return { ...person, hasReports, canDecide: person.active && !onlyAudits };
  });
  const holdersOf = (role: keyof RoleHolders): string[] =>
    people.filter((person) => person.canDecide && person.roles.includes(role)).map(({ id }) => id);

  return {
    ...lists,
    version: company.directoryVersion,
    name: company.name,
    currency: currencyOf(company.currency),
    timeZone: company.timeZone,
    fetchEcbRates: company.fetchEcbRates,
    requireSignOn: company.requireSignOn,
    firstPolicy: company.firstPolicy,
    isDemo: company.isDemo,
    smallCompany: company.smallCompany,
    people: new Map(people.map((person) => [person.id, person])),
    byAddress: new Map(people.map((person) => [person.email, person])),
    roleHolders: { finance: holdersOf("finance"), admin: holdersOf("admin") },
  };
}

/** The directory as of a version just read from the database, or newer. */
export async function directoryAt(version: string | undefined): Promise<Directory> {
  if (cache.directory && cache.directory.version === version) return cache.directory;
  const directory = await readDirectory();
  cache.directory = directory;
  return directory;
}

export async function loadDirectory(): Promise<Directory> {
  const [company] = await lookUp<{ version: string }>(SELECT_VERSION);
  return directoryAt(company?.version);
}

/** Holds the directory still until the transaction ends. Many commands can share it; a change has it alone. */
export async function lockDirectory(mode: "shared" | "exclusive"): Promise<Directory> {
  const lock = mode === "shared" ? "pg_advisory_xact_lock_shared" : "pg_advisory_xact_lock";
  // Two statements, so that the second sees what was committed while the first waited.
  const [, directory] = await Promise.all([sql(`SELECT ${lock}(${LOCKS.directory})`, []), loadDirectory()]);
  return directory;
}

export async function isSetUp(): Promise<boolean> {
  return (await db().company.count()) > 0;
}

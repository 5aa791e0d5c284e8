import { lookUp, sql } from "@/lib/platform/database/database";
import type { Company } from "@/prisma/generated/client";
import type { Directory, Lists, Person } from "./directory";

export const SELECT_VERSION = `SELECT "directoryVersion" AS version FROM company`;

interface DirectoryRow
  extends Lists,
    Pick<Directory, "webhooks" | "delegations" | "closedThrough" | "policies"> {
  company: Company;
  people: Omit<Person, "canDecide" | "hasReports">[];
  /** Those who were asked for, including any who have been deleted. Null if `people` is everyone. */
  changedIds: string[] | null;
}

const PEOPLE = `SELECT id, email, name, roles, active, joined, mail, language, "payoutCurrency", "managerId", "departmentId",
  "holdId", "heldById", "newEmail", "newEmailById" FROM person`;

/** With only these people, or else those who have changed since a version. If that is not on record, with everyone. */
export function selectDirectory(since: { version?: string; changedIds?: string[] }): Promise<DirectoryRow[]> {
  return lookUp(
    `
    SELECT to_jsonb(company) - 'peopleChangedSince' AS company, "changedIds",
      to_json(ARRAY(SELECT p FROM (
        (${PEOPLE} WHERE "changedIds" IS NULL ORDER BY name, id)
        UNION ALL SELECT one.* FROM jsonb_array_elements_text("changedIds") wanted, LATERAL (${PEOPLE} WHERE id = wanted::uuid LIMIT 1) one
      ) p)) AS people,
      to_json(ARRAY(SELECT d FROM department d ORDER BY name)) AS departments,
      to_json(ARRAY(SELECT c FROM category c ORDER BY name)) AS categories,
      to_json(ARRAY(
        SELECT to_jsonb(a) - 'terms' || terms || jsonb_build_object('currency', coalesce(a.currency, company.currency))
        FROM allowance a ORDER BY lower(a.name), "startsOn" NULLS FIRST
      )) AS allowances,
      to_json(ARRAY(SELECT f FROM field f ORDER BY id)) AS fields,
      to_json(ARRAY(SELECT t FROM tax_code t ORDER BY name)) AS "taxCodes",
      (SELECT max(through)::text FROM journal_batch) AS "closedThrough",
      to_json(ARRAY(SELECT w FROM (SELECT id, channel, host, name FROM webhook ORDER BY id) w)) AS webhooks,
      to_json(ARRAY(SELECT b FROM budget b ORDER BY id)) AS budgets,
      to_json(ARRAY(SELECT d FROM delegation d ORDER BY "startsOn")) AS delegations,
      to_json(ARRAY(SELECT document FROM policy ORDER BY version)) AS policies
    FROM company, coalesce($2::jsonb, CASE WHEN "directoryVersion"::text = $1 THEN '[]'::jsonb END,
      (SELECT entry -> 1 FROM jsonb_array_elements("peopleChangedSince") entry WHERE entry ->> 0 = $1)) "changedIds"`,
    [since.version, since.changedIds && JSON.stringify(since.changedIds)],
  );
}

/** The people whose rows the running transaction has written, and how many people there now are. */
export async function selectPeopleWritten(): Promise<{ ids: string[]; count: number }> {
  const [row] = await sql<{ ids: string[] | null; count: number }>(
    "SELECT array_agg(id) FILTER (WHERE xmin = (SELECT pg_current_xact_id()::xid)) AS ids, count(*) FROM person",
  );
  return { ids: row?.ids ?? [], count: row?.count ?? 0 };
}

export async function selectPersonIds(): Promise<string[]> {
  const [row] = await sql<{ ids: string[] }>("SELECT to_json(ARRAY(SELECT id FROM person)) AS ids");
  return row?.ids ?? [];
}

export function selectDirectoryVersion(): Promise<{ version: string }[]> {
  return lookUp(SELECT_VERSION);
}

import { lookUp, sql } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import type { Person } from "../company/directory";

export function upsertPeople(people: Partial<Person>[]): Promise<unknown[]> {
  return sql(
    `INSERT INTO person (id, email, name, roles, "managerId", "departmentId", "updatedAt")
       SELECT id, email, name, roles, "managerId", "departmentId", now() FROM json_populate_recordset(null::person, $1)
       ON CONFLICT (id) DO UPDATE SET name = excluded.name, roles = excluded.roles, "managerId" = excluded."managerId",
         "departmentId" = excluded."departmentId", "updatedAt" = now()`,
    [JSON.stringify(people)],
  );
}

export function upsertInvitations(
  issued: { token: string; id: string; email: string }[],
  expiresAt: string,
): Promise<unknown[]> {
  return sql(
    `INSERT INTO invitation ("personId", "tokenHash", "expiresAt") SELECT *, $3::timestamptz FROM unnest($1::uuid[], $2::text[])
     ON CONFLICT ("personId") DO UPDATE SET "tokenHash" = excluded."tokenHash", "expiresAt" = excluded."expiresAt"`,
    [issued.map(({ id }) => id), issued.map(({ token }) => sha256(token)), expiresAt],
  );
}

/** The locale and time zone that a person's browser last reported. */
interface Region {
  locale: string | null;
  timeZone: string | null;
}

export async function readRegion({ id }: Person): Promise<Region> {
  const [region] = await lookUp<Region>(`SELECT locale, "timeZone" FROM person WHERE id = $1`, [id]);
  return region ?? { locale: null, timeZone: null };
}

/** Whether anything that must stay readable names a person who has never signed in. Few of these have a foreign key. */
export async function isOnRecord(personId: string): Promise<boolean> {
  const [row] = await sql<{ found: boolean }>(
    `SELECT EXISTS (SELECT FROM card WHERE "personId" = $1)
       OR EXISTS (SELECT FROM interrupt_card WHERE "personId" = $1)
       OR EXISTS (SELECT FROM request WHERE "requesterId" = $1)
       OR EXISTS (SELECT FROM delegation WHERE "delegateId" = $1)
       OR EXISTS (SELECT FROM policy WHERE strpos(document::text, $1::uuid::text) > 0)
       OR EXISTS (SELECT FROM company_card WHERE "holderId" = $1)
       OR EXISTS (SELECT FROM card_line WHERE "personId" = $1)
       OR EXISTS (SELECT FROM receipt WHERE "ownerId" = $1)
       OR EXISTS (SELECT FROM posting WHERE "personId" = $1)
       OR EXISTS (SELECT FROM account WHERE "userId" = $1)
       OR EXISTS (SELECT FROM event WHERE "requestId" IS NULL AND "actorId" = $1) AS found`,
    [personId],
  );
  return row?.found === true;
}

import { randomUUID } from "node:crypto";
import { inject } from "vitest";
import { createDatabase, queryOnce } from "../support/postgres-server";

/** A database that someone else owns, and a role that may create nothing in it. `prepare` is run by the owner. */
export async function managedDatabase(prepare: (role: string) => string, query = "") {
  const adminUrl = await createDatabase(inject("postgresUrl"));
  const role = `app_${randomUUID().slice(0, 8)}`;
  await queryOnce(adminUrl, `CREATE ROLE ${role} LOGIN; ${prepare(role)}`);
  return { adminUrl, role, databaseUrl: Object.assign(new URL(adminUrl), { username: role }).href + query };
}

export const schemasFor = (role: string, ...names: string[]) =>
  names.map((name) => `CREATE SCHEMA ${name}; GRANT USAGE, CREATE ON SCHEMA ${name} TO ${role};`).join("");

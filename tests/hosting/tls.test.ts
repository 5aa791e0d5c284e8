import { beforeAll, expect, inject, test } from "vitest";
import { sql } from "@/lib/platform/database/database";
import { inside } from "../backups/support";
import { startTlsPostgres } from "../support/tls-postgres";

let server: Awaited<ReturnType<typeof startTlsPostgres>>;
beforeAll(async () => {
  server = await startTlsPostgres("localhost");
  return server.stop;
});

function isEncrypted(host: string, query: string) {
  const databaseUrl = `postgres://postgres@${host}:${server.port}/postgres?${query.replace("CA", server.authority)}`;
  return inside({ databaseUrl, databaseTimeout: 10 }, () =>
    sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"),
  );
}

// Another way to write 127.0.0.1, which the certificate does not name.
const OTHER_NAME = "127.1";

test.each([
  ["localhost", "", /without TLS.* Add sslmode=require/],
  [
    "localhost",
    "sslmode=require",
    /authority that this machine does not know.* add sslrootcert=.* sslmode=no-verify/,
  ],
  [
    "localhost",
    "sslmode=require&sslrootcert=CA.missing",
    /ca\.crt\.missing, which DATABASE_URL names, cannot be read/,
  ],
  [OTHER_NAME, "sslmode=require&sslrootcert=CA", /for another host.* sslmode=verify-ca&uselibpqcompat=true/],
])("%s with “%s” is refused, with what to set", async (host, query, advice) => {
  await expect(isEncrypted(host, query)).rejects.toThrow(advice);
});

test.each([
  ["localhost", "sslmode=require&sslrootcert=CA"],
  ["localhost", "sslmode=no-verify"],
  [OTHER_NAME, "sslmode=verify-ca&uselibpqcompat=true&sslrootcert=CA"],
])("%s with “%s” connects over TLS", async (host, query) => {
  expect(await isEncrypted(host, query)).toEqual([{ ssl: true }]);
});

test("a server with no TLS is not used when TLS is asked for", async () => {
  const databaseUrl = `${inject("postgresUrl")}&sslmode=require`;
  await expect(inside({ databaseUrl }, () => sql("SELECT"))).rejects.toThrow("the database does not offer");
});

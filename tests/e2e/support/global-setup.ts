import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDatabase, startPostgres } from "../../support/postgres-server";
import { startProduct } from "../../support/product";

export default async function setup() {
  const server = startPostgres();
  const demos = mkdtempSync(join(tmpdir(), "countersign-demos-"));
  Object.assign(process.env, { TEST_POSTGRES_URL: server.url, TEST_DEMOS: demos });
  const databases = { embedded: undefined, server: await createDatabase(server.url, "template1", "demo") };
  await Promise.all(
    Object.entries(databases).map(async ([kind, DATABASE_URL]) => {
      await (await startProduct("demo", { DATA_DIR: join(demos, kind), DATABASE_URL })).stop();
    }),
  );
  return () => {
    server.stop();
    rmSync(demos, { recursive: true });
  };
}

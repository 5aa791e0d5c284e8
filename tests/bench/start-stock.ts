import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { newToken, sha256 } from "@/lib/platform/secrets";
import { schemaDrift } from "@/scripts/schema-drift";
import { queryOnce } from "../support/postgres-server";
import { freePort } from "../support/product";
import { cookieFrom } from "./http-clients";

const FOLDER = join(import.meta.dirname, "stock");
const SCHEMA = join(FOLDER, "schema.prisma");
const NEXT = "node_modules/next/dist/bin/next";

/** Builds the baseline, and serves it from its own database. */
export async function startStock(databaseUrl: string) {
  Object.assign(process.env, {
    STOCK_DATABASE_URL: databaseUrl,
    STOCK_SECRET: newToken(),
    NEXT_TELEMETRY_DISABLED: "1",
  });
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  execFileSync("npx", ["prisma", "generate", "--schema", SCHEMA], { env, stdio: "pipe" });
  execFileSync(process.execPath, [NEXT, "build", FOLDER, "--webpack"], { stdio: "pipe" });
  await queryOnce(databaseUrl, await schemaDrift(databaseUrl, SCHEMA));

  const approvals = await import("./stock/approvals");
  const { auth, checkpointer, pool, prisma } = approvals.stock();
  await checkpointer.setup();
  const credentials = {};
  for (const account of ["employee", "manager"]) {
    const [email, token] = [`${account}@example.com`, newToken()];
    const body = { email, name: account, password: token };
    credentials[account] = {
      token,
      cookie: cookieFrom(await auth.api.signUpEmail({ body, returnHeaders: true })),
    };
    await prisma.user.update({ where: { email }, data: { tokenHash: sha256(token) } });
  }

  const port = await freePort();
  const server = spawn(process.execPath, [NEXT, "start", FOLDER, "-H", "127.0.0.1", "-p", String(port)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(server.stdout, "data");
  return {
    approvals,
    site: { url: `http://127.0.0.1:${port}`, folder: FOLDER, credentials },
    async stop() {
      server.kill("SIGKILL");
      await pool.end();
    },
  };
}

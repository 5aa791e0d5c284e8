import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { newToken, sha256 } from "@/lib/platform/secrets";
import { schemaDrift } from "@/scripts/schema-drift";
import { queryOnce } from "../support/postgres-server";
import { freePort } from "../support/product";
import { cookieFrom } from "./http-clients";
import { TEAMS } from "./teams";

const FOLDER = join(import.meta.dirname, "stock");
const SCHEMA = join(FOLDER, "schema.prisma");
const NEXT = "node_modules/next/dist/bin/next";

async function serve(cleanUp, { auth, prisma }) {
  execFileSync(process.execPath, [NEXT, "build", FOLDER, "--webpack"], { stdio: "pipe" });
  const credentials = {};
  for (const { account } of TEAMS) {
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
  cleanUp(() => server.kill("SIGKILL"));
  await once(server.stdout, "data");
  return { url: `http://127.0.0.1:${port}`, folder: FOLDER, credentials };
}

const clientOf = ({ submit, approve }) => ({
  submit: (who, input) => submit(`${who}@example.com`, input),
  approve: (who, { id }) => approve(`${who}@example.com`, id),
});

/** Sets up the baseline on its own database. `serve` builds its app, and starts that. */
export async function startStock(cleanUp, databaseUrl: string) {
  Object.assign(process.env, {
    STOCK_DATABASE_URL: databaseUrl,
    STOCK_SECRET: newToken(),
    NEXT_TELEMETRY_DISABLED: "1",
  });
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  execFileSync("npx", ["prisma", "generate", "--schema", SCHEMA], { env, stdio: "pipe" });
  await queryOnce(databaseUrl, await schemaDrift(databaseUrl, SCHEMA));

  const approvals = await import("./stock/approvals");
  const opened = approvals.stock();
  cleanUp(() => opened.pool.end().then(() => delete globalThis.stock));
  await opened.checkpointer.setup();
  return {
    approvals: clientOf(approvals),
    lean: clientOf({ ...approvals, approve: approvals.approveWithOneStatement }),
    serve: () => serve(cleanUp, opened),
  };
}

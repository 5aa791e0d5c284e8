import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeSignature } from "better-auth/crypto";
import { startDatabase } from "@/bin/start-database";
import { auth } from "@/lib/auth/auth";
import { issueToken } from "@/lib/auth/tokens";
import { daysFromNow } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/database/database";
import { newToken } from "@/lib/platform/secrets";
import { createDatabase } from "../support/postgres-server";
import { startProduct } from "../support/product";

const MOST_SIGNED_IN = 120;

async function credentialsFor(person) {
  const { token } = await db().session.create({
    data: { userId: person.id, token: newToken(), expiresAt: daysFromNow(7) },
  });
  const { authCookies } = await auth().$context;
  const cookie = `${authCookies.sessionToken.name}=${encodeURIComponent(`${token}.${await makeSignature(token, config().secret)}`)}`;
  return { cookie, token: await issueToken(person.id, { name: "Benchmark" }) };
}

/** Fills a new database, on the server if one is given, and serves it from the production build. */
export async function startSite(cleanUp, postgres, fill, { signedIn = MOST_SIGNED_IN, settings = {} } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  cleanUp(() => rmSync(dataDir, { recursive: true }));
  const databaseUrl = postgres && (await createDatabase(postgres.url));
  const close = await startDatabase({ databaseUrl, dataDir }, "prisma/migrations");
  const people = await fill();
  const credentials = {};
  for (const [account, person] of Object.entries(people)) {
    if (!(Number(/\d+$/.exec(account)?.[0]) >= signedIn)) credentials[account] = await credentialsFor(person);
  }
  const [{ bytes }] = await sql("SELECT pg_database_size(current_database()) AS bytes");
  await close();
  const product = await startProduct("start", {
    DATABASE_URL: databaseUrl,
    DATA_DIR: dataDir,
    APP_SECRET: config().secret,
    API_RATE_LIMIT: 1e9,
    ...settings,
  });
  cleanUp(product.stop);
  const call = async (account, method, path, body) => {
    const answer = await product.api(credentials[account].token, method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${answer.body.detail}`);
    return answer.body;
  };
  return {
    url: product.url,
    folder: ".",
    product,
    credentials,
    bytes,
    call,
    database: postgres ? "server" : "embedded",
  };
}

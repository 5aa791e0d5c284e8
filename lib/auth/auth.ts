import type { BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { nextCookies } from "better-auth/next-js";
import { config } from "@/lib/platform/config";
import { type Database, database } from "@/lib/platform/database/database";
import { derivedSecret } from "@/lib/platform/secrets";
import { PASSWORD_LENGTH } from "./passwords";

/** What password sign-in and single sign-on share, so that each accepts the other's sessions. */
export function sessionOptions() {
  return {
    baseURL: config().appUrl,
    secret: config().secret,
    database: prismaAdapter(database().prisma, { provider: "postgresql" }),
    user: { modelName: "person" },
    advanced: {
      database: { generateId: false },
      // Cookies ignore the port, so two installs on one host would otherwise sign each other out.
      cookiePrefix: `countersign-${derivedSecret("cookie name").slice(0, 6)}`,
      useSecureCookies: config().appUrl.startsWith("https:"),
    },
    // Its limits live in one process and trust a forwarding header. Ours are in the database, by account.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
  } satisfies BetterAuthOptions;
}

function createAuth() {
  return betterAuth({
    ...sessionOptions(),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    logger: { level: "error" },
    plugins: [nextCookies()],
  });
}

const instances = new WeakMap<Database, ReturnType<typeof createAuth>>();

/** None of its routes is mounted: it is reached only through the calls in this folder. */
export function auth(): ReturnType<typeof createAuth> {
  const instance = instances.get(database()) ?? createAuth();
  instances.set(database(), instance);
  return instance;
}

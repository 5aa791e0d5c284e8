import { resolve } from "node:path";
import { z } from "zod";
import type { Config } from "@/lib/platform/config";
import { readMailOAuth } from "./mail-oauth-settings";

export interface Settings {
  demo: boolean;
  port: number;
  host: string;
  appUrl: string;
  dataDir: string;
  databaseUrl?: string;
  /** In seconds. */
  databaseTimeout?: number;
  secret?: string;
  apiCallsPerMinute: number;
  mail?: Config["mail"];
  mailbox?: Config["mailbox"];
  mailOAuth?: Config["mailOAuth"];
  oidc?: Config["oidc"];
  allowPrivateWebhooks: boolean;
  behindProxy: boolean;
  metricsToken?: string;
  logLevel: string;
}

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/;

function wholeNumber(max: number): z.ZodType<number> {
  const message = `must be a whole number from 1 to ${max}`;
  return z.coerce.number(message).int(message).min(1, message).max(max, message);
}

const environmentSchema = z.object({
  PORT: wholeNumber(65_535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  APP_URL: z
    .url({
      protocol: /^https?$/,
      error: "must be an address such as https://expenses.example.com",
      abort: true,
    })
    .refine((url) => new URL(url).pathname === "/", "must have no path")
    .transform((url) => new URL(url).origin)
    .optional(),
  DATA_DIR: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host/name")
    .optional(),
  DATABASE_TIMEOUT: wholeNumber(3600).default(10),
  APP_SECRET: z.string().min(32, "must have at least 32 characters").optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: "must look like smtp://user:password@host:587" }).optional(),
  MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]*\S@\S[^\r\n]*$/, "must be an address such as expenses@example.com")
    .optional(),
  IMAP_URL: z.url({ protocol: /^imaps?$/, error: "must look like imaps://user:password@host" }).optional(),
  IMAP_ADDRESS: z.email("must be an address such as receipts@example.com").optional(),
  IMAP_AUTH_SERVER: z.string().optional(),
  METRICS_TOKEN: z.string().min(16, "must have at least 16 characters").optional(),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error").default("info"),
  OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://id.example.com", abort: true })
    .refine((url) => {
      const { protocol, hostname } = new URL(url);
      return protocol === "https:" || LOOPBACK.test(hostname.replace(/[[\]]/g, ""));
    }, "must use https, unless it is on this machine")
    .transform((url) => url.replace(/\/(\.well-known\/openid-configuration)?$/, ""))
    .optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().max(30, "must have at most 30 characters").optional(),
  OIDC_TRUST_EMAIL: z.stringbool("must be true or false").default(false),
  ALLOW_PRIVATE_WEBHOOKS: z.stringbool("must be true or false").default(false),
  BEHIND_PROXY: z.stringbool("must be true or false").default(false),
  API_RATE_LIMIT: wholeNumber(1_000_000_000).default(6000),
});

function readOidc(env: z.output<typeof environmentSchema>): Config["oidc"] {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret } = env;
  if (issuer && clientId && clientSecret) {
    const name = env.OIDC_NAME ?? "single sign-on";
    return { issuer, clientId, clientSecret, name, trustEmail: env.OIDC_TRUST_EMAIL };
  }
  if (!(issuer || clientId || clientSecret)) return undefined;
  const missing = (["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"] as const).filter(
    (name) => !env[name],
  );
  throw new Error(`Single sign-on also needs ${missing.join(" and ")}.`);
}

function readMailbox(env: z.output<typeof environmentSchema>): Config["mailbox"] {
  if (!env.IMAP_URL) return undefined;
  const user = decodeURIComponent(new URL(env.IMAP_URL).username);
  const address = env.IMAP_ADDRESS ?? (user.includes("@") ? user : undefined);
  return { url: env.IMAP_URL, address, authServer: env.IMAP_AUTH_SERVER };
}

function localUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Reads the environment, or throws one line that names the bad setting. An empty setting counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv, demo: boolean): Settings {
  const parsed = environmentSchema.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(" "));
  }
  const env = parsed.data;
  if (demo && !LOOPBACK.test(env.HOST)) {
    throw new Error("The demo lets anyone sign in, so HOST must be a loopback address such as 127.0.0.1.");
  }
  const appUrl = env.APP_URL ?? localUrl(env.HOST, env.PORT);
  return {
    demo,
    port: env.PORT,
    host: env.HOST,
    appUrl,
    dataDir: resolve(env.DATA_DIR ?? (demo ? "data-demo" : "data")),
    databaseUrl: env.DATABASE_URL,
    databaseTimeout: env.DATABASE_TIMEOUT,
    secret: env.APP_SECRET,
    mail: env.SMTP_URL
      ? { url: env.SMTP_URL, from: env.MAIL_FROM ?? `Countersign <countersign@${new URL(appUrl).hostname}>` }
      : undefined,
    mailbox: readMailbox(env),
    mailOAuth: readMailOAuth(environment),
    metricsToken: env.METRICS_TOKEN,
    logLevel: env.LOG_LEVEL,
    oidc: readOidc(env),
    allowPrivateWebhooks: env.ALLOW_PRIVATE_WEBHOOKS,
    behindProxy: env.BEHIND_PROXY,
    apiCallsPerMinute: env.API_RATE_LIMIT,
  };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SHORT_LIVED } from "./short-lived";

const LAUNCHER = join(import.meta.dirname, "../../dist/countersign.js");
const UNDER_TEST = Boolean(process.env.VITEST ?? process.env.TEST_DEMOS);
const SETTINGS = [
  "PORT",
  "HOST",
  "APP_URL",
  "DATA_DIR",
  "DATABASE_URL",
  "DATABASE_TIMEOUT",
  "APP_SECRET",
  "API_RATE_LIMIT",
  "SMTP_URL",
  "IMAP_URL",
  "IMAP_ADDRESS",
  "IMAP_AUTH_SERVER",
  "METRICS_TOKEN",
  "LOG_LEVEL",
  "MAIL_FROM",
  "OIDC_ISSUER",
  "OIDC_CLIENT_ID",
  "OIDC_CLIENT_SECRET",
  "OIDC_NAME",
  "OIDC_TRUST_EMAIL",
  "ALLOW_PRIVATE_WEBHOOKS",
  "BEHIND_PROXY",
];

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs the built launcher. The developer's own settings never reach it, so it cannot open their database. */
export function launch(
  command: string,
  settings: Record<string, string | number | undefined>,
  ...args: string[]
) {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTINGS.includes(name));
  const child = spawn(process.execPath, [...(UNDER_TEST ? SHORT_LIVED : []), LAUNCHER, command, ...args], {
    env: { ...Object.fromEntries(inherited), ...settings },
  });
  let output = "";
  const exited = once(child, "close").then(([code]) => ({ code, output }));
  const ready = new Promise<void>((resolve) => {
    const collect = (chunk) => {
      output += chunk;
      if (output.includes("is running at")) resolve();
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
  });
  return { child, ready, exited, output: () => output };
}

export async function startProduct(command: "start" | "demo", given: Parameters<typeof launch>[1]) {
  const settings = { PORT: await freePort(), ...given };
  const url = `http://127.0.0.1:${settings.PORT}`;
  let running: ReturnType<typeof launch>;

  const product = {
    url,
    settings,
    output: () => running.output(),
    pid: () => running.child.pid,
    async start() {
      running = launch(command, settings);
      const failed = running.exited.then(({ output }) => Promise.reject(new Error(output)));
      await Promise.race([running.ready, failed]);
    },
    stop(signal: NodeJS.Signals = "SIGTERM") {
      running.child.kill(signal);
      return running.exited;
    },
    demoToken: (account: string) =>
      JSON.parse(readFileSync(join(settings.DATA_DIR, "demo-tokens.json"), "utf8"))[`${account}@example.com`],
    /** Calls the API with a token, or as one of the demo's accounts. */
    async api(who: string, method: string, path: string, body?: unknown, headers = {}) {
      const token = who.startsWith("cs_") ? who : product.demoToken(who);
      const response = await fetch(`${url}/api/v1${path}`, {
        method,
        headers: { Authorization: `Bearer ${token}`, ...headers },
        body: typeof body === "string" || body instanceof FormData ? body : JSON.stringify(body),
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },
  };
  await product.start();
  return product;
}

/** Resolves once a server has begun every job that is due, and tried every delivery. */
export async function untilJobsAreDone({ url }, metricsToken: string, signal?: AbortSignal) {
  const headers = { Authorization: `Bearer ${metricsToken}` };
  const metrics = async () => (await fetch(`${url}/api/metrics`, { headers })).text();
  while ((await metrics()).match(/(jobs|deliveries)\{state="due"\} 0\n/g)?.length !== 2)
    await sleep(200, undefined, { signal });
}

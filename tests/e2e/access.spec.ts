// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from its pattern
import { once } from "node:events";
import { createServer } from "node:http";
import { callAction, callApi, callPage, discoverEntryPoints, signIn } from "../access/http";
import { CALLERS, MEMBERS } from "../access/rules";
import { claim, prepareSamples, word } from "../access/samples";
import { TABLE } from "../access/table";
import { startMailServer } from "../support/mail-server";
import { startProduct } from "../support/product";
import { test as base, expect, withProduct } from "./support/fixtures";

const test = base.extend({
  /** A demo with every outlet on, each to a listener of the test's own. */
  site: [
    async ({}, use, { project }) => {
      const mail = await startMailServer();
      const receiver = createServer((_, response) => response.end());
      await once(receiver.listen(0, "127.0.0.1"), "listening");
      const webhookUrl = `http://127.0.0.1:${receiver.address().port}`;
      const settings = {
        SMTP_URL: mail.url,
        ALLOW_PRIVATE_WEBHOOKS: "true",
        METRICS_TOKEN: word().repeat(4),
      };
      await withProduct("demo", project.name, (product) => use({ ...product, webhookUrl }), settings);
      receiver.close();
      await mail.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});

const bearer = (site, account) => ({ Authorization: `Bearer ${site.demoToken(account)}` });
const isApi = (name) => name.includes(" ");
/** These change nothing, so they take a session as a GET does. */
const READ_ONLY = [
  "POST /rates/preview",
  "POST /rates/{id}/preview",
  "POST /company/currency-preview",
  "POST /requests/preview",
  "POST /policy/check",
  "POST /policy/back-test",
];

function outcomeOf({ status, text }, { shows, stopsAt }) {
  // A bulk call answers 200, with a status for each item.
  const item = Number(/"results":\[\{"requestId":"[^"]*","status":(\d+)/.exec(text)?.[1] ?? status);
  if (item < 400) return shows && !text.includes(shows) ? 404 : "ok";
  if (stopsAt?.test(text)) return "ok";
  return [401, 403, 404].includes(item) ? item : `${status} ${text.slice(0, 200)}`;
}

test("the table has every entry point, once", async ({ site }) => {
  expect(TABLE.map(({ name }) => name).sort()).toEqual((await discoverEntryPoints(site.url)).sort());
});

test("each entry point answers each caller as the table says", async ({ site }) => {
  const { url } = site;
  const credentials = { "signed out": { token: {}, session: {} } };
  for (const who of [...MEMBERS, "deactivated"]) {
    const account = who === "deactivated" ? "jonas" : who;
    credentials[who] = {
      token: bearer(site, account),
      session: { Cookie: (await signIn(url, account)).Cookie },
    };
  }
  const samples = await prepareSamples(async (account, route, sample) => {
    const { status, text } = await callApi(url, route, sample, bearer(site, account));
    if (status >= 300) throw new Error(`${route}: ${text}`);
    return JSON.parse(text);
  }, site);
  samples.token = async () => {
    const [name, { session }] = [word(), credentials.employee];
    await callAction(url, "createTokenAction", { input: { name, scopes: ["read"], days: 7 } }, session);
    const { text } = await callPage(url, "/account", {}, session);
    return { id: new RegExp(`"id":"([\\w-]+)","name":"${name}"`).exec(text.replaceAll("\\", ""))[1] };
  };

  const stream = await fetch(`${url}/api/live`, { headers: credentials.deactivated.session });
  expect(stream.status).toBe(200);
  await samples.deactivate();
  // The stream has ended, and sooner than its first heartbeat would have ended it.
  const asked = await Promise.race([stream.text(), once(AbortSignal.timeout(15_000), "abort")]);
  expect(asked).toEqual(expect.stringContaining("data: {}"));

  const wrong = [];
  for (const { name, expected, sample } of TABLE) {
    const call = isApi(name) ? callApi : name.startsWith("/") ? callPage : callAction;
    const check = async (who, given, by = isApi(name) ? "token" : "session", wanted = expected[who]) => {
      const got = outcomeOf(await call(url, name, given, credentials[who][by]), given);
      if (got !== wanted) wrong.push(`${name} as ${who} by ${by}: ${got}, not ${wanted}`);
    };
    const allowed = CALLERS.filter((who) => expected[who] === "ok");
    const refused = CALLERS.filter((who) => expected[who] !== "ok");
    // Refusals come first, on the very call that then succeeds. So it was valid, and they left it so.
    const first = await sample(samples);
    await Promise.all(refused.map((who) => check(who, first)));
    if (isApi(name)) {
      const reads = name.startsWith("GET") || READ_ONLY.includes(name);
      await check(allowed[0], first, "session", reads ? "ok" : 401);
    }
    await Promise.all(
      allowed.map(async (who, turn) => check(who, turn === 0 ? first : await sample(samples))),
    );
  }
  expect(wrong).toEqual([]);

  // Coming back revives neither the old token nor the old session. Signing out ended the others' sessions.
  await samples.api("admin", "PATCH /people/{address}", { id: "jonas@example.com", input: { active: true } });
  for (const headers of [...Object.values(credentials.deactivated), credentials.admin.session])
    expect((await callApi(url, "GET /me", {}, headers)).status).toBe(401);
});

test("no script reads the session's cookie, and no other site acts with it", async ({ site: { url } }) => {
  const { setCookie, Cookie } = await signIn(url, "priya");
  expect(setCookie).toMatch(/; HttpOnly/i);
  expect(setCookie).toMatch(/; SameSite=lax/i);

  const input = claim();
  const submitFrom = async (Origin) =>
    (await callAction(url, "submitAction", { input }, { Cookie, Origin })).status;
  const submitted = async () =>
    JSON.parse((await callApi(url, "GET /requests", { input: { q: input.title } }, { Cookie })).text).items;
  for (const origin of ["https://elsewhere.example", "http://127.0.0.1:1", "null", "not an address"])
    expect(await submitFrom(origin), origin).toBe(403);
  expect(await submitted()).toEqual([]);
  expect(await submitFrom(url)).toBe(200);
  expect(await submitted()).toHaveLength(1);
});

test("a badly encoded address and an oversized action are the caller's fault", async ({ site: { url } }) => {
  for (const path of ["/requests/%ff", "/api/v1/requests/%"])
    expect((await fetch(url + path)).status).toBe(400);
  expect((await callAction(url, "signInAction", { input: "x".repeat(2 * 1024 * 1024) })).status).toBe(413);
  const { Cookie } = await signIn(url, "priya");
  expect((await callAction(url, "setThemeAction", { input: { toString: 1 } }, { Cookie })).status).toBe(422);
});

test("a page runs only scripts with its own nonce, and a file runs none", async ({ site: { url } }) => {
  const nonces = new Set();
  for (const page of ["/sign-in", "/sign-in", "/nowhere"]) {
    const { headers, text } = await callPage(
      url,
      page,
      {},
      { "Content-Security-Policy": "script-src 'nonce-mine'" },
    );
    const policy = headers.get("Content-Security-Policy");
    const [, nonce] = /script-src 'nonce-([\w-]{20,})' 'strict-dynamic';/.exec(policy);
    nonces.add(nonce);
    expect(policy).toContain("frame-ancestors 'none'");
    expect(new Set(text.match(/<script[^>]*>/g).map((tag) => /nonce="(.*?)"/.exec(tag)?.[1]))).toEqual(
      new Set([nonce]),
    );
  }
  expect(nonces.size).toBe(3);
  const { headers } = await callApi(url, "GET /receipts/{id}/file", { id: "any" });
  expect(headers.get("Content-Security-Policy")).toMatch(/^sandbox .*default-src 'none'/);
  expect(headers.get("X-Content-Type-Options")).toBe("nosniff");
});

test("limits hold across two servers, whatever the forwarding headers say", async ({ site }, { project }) => {
  test.skip(project.name === "embedded", "One process holds the embedded database.");
  const { PORT: _, ...settings } = site.settings;
  const token = bearer(site, "sofia");
  const second = await startProduct("demo", {
    ...settings,
    API_RATE_LIMIT: 3,
    APP_URL: "https://expenses.example",
  });
  /** Takes the servers in turn, and ends on the second. */
  async function statuses(count, call, name, input, headers = {}) {
    const seen = [];
    for (let left = count; left > 0; left--) {
      const address = `203.0.113.${left}`;
      const forged = { "X-Forwarded-For": address, "X-Real-IP": address, Forwarded: `for=${address}` };
      seen.push(
        (await call((left % 2 ? second : site).url, name, { input }, { ...headers, ...forged })).status,
      );
    }
    return seen;
  }
  try {
    const input = { email: "sofia@example.com", password: "a wrong guess" };
    expect(await statuses(11, callAction, "signInAction", input)).toEqual([...Array(10).fill(422), 429]);
    expect(await statuses(6, callAction, "requestResetAction", input)).toEqual([...Array(5).fill(200), 429]);
    expect(await statuses(4, callApi, "GET /me", {}, token)).toEqual([200, 200, 200, 429]);
    // Behind a proxy, the address that it adds last tells callers apart, and one that a caller claims does not.
    const proxied = await startProduct("demo", { ...settings, BEHIND_PROXY: "true" });
    const guess = async (forwarded) =>
      (await callAction(proxied.url, "signInAction", { input }, { "X-Forwarded-For": forwarded })).status;
    const guesses = [await guess("203.0.113.1, 127.0.0.1"), await guess("127.0.0.1, 203.0.113.1")];
    await proxied.stop();
    expect(guesses).toEqual([429, 422]);
    // The second stands behind https.
    expect((await signIn(second.url, "priya")).setCookie).toMatch(/^__Secure-.*; Secure/);
  } finally {
    await second.stop();
  }
});

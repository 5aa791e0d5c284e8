import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { jwtVerify } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { readMailOAuth } from "@/bin/mail-oauth-settings";
import { sendMail } from "@/lib/notifications/mail-transport";
import { readMailbox } from "@/lib/ops/mailbox/read-mailbox";
import { setConfig } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { httpServer, smtpServer } from "./stand-ins";

const USER = "ada%40example.com";
const APP = { MAIL_OAUTH_CLIENT_ID: "app", MAIL_OAUTH_CLIENT_SECRET: "s&cret" };
const MICROSOFT = { ...APP, MAIL_OAUTH_TENANT: "example.com" };
const message = { from: "ada@example.com", to: "b@example.com", text: "A link" };

/** A token endpoint, and a mail server that takes the tokens that are not revoked. */
async function provider(settings, smtpOptions = {}) {
  const state = { asked: [], signIns: [], revoked: [] };
  const tokenUrl = await httpServer((body, response) => {
    const form = Object.fromEntries(new URLSearchParams(body));
    if (form.client_secret === "old")
      return response
        .writeHead(401)
        .end('{"error":"invalid_client","error_description":"The secret has expired."}');
    response.end(JSON.stringify({ access_token: `token${state.asked.push(form)}`, expires_in: 3599 }));
  });
  const addressOf = await smtpServer({
    authMethods: ["XOAUTH2"],
    authOptional: false,
    allowInsecureAuth: true,
    onAuth({ username, accessToken }, _, done) {
      state.signIns.push(`${username} ${accessToken}`);
      done(null, state.revoked.includes(accessToken) ? { data: { status: "401" } } : { user: username });
    },
    ...smtpOptions,
  });
  const url = addressOf(USER);
  const oauth = readMailOAuth({ ...settings, SMTP_URL: url, MAIL_OAUTH_TOKEN_URL: tokenUrl });
  return { ...state, oauth, tokenUrl, send: () => sendMail(message, { url, oauth }) };
}

test("a Microsoft app's token is shared, and replaced when it is refused or has expired", async () => {
  const { send, asked, signIns, revoked } = await provider(MICROSOFT);
  await Promise.all([send(), send()]);
  expect(asked).toEqual([
    {
      grant_type: "client_credentials",
      client_id: "app",
      client_secret: "s&cret",
      scope: "https://outlook.office365.com/.default",
    },
  ]);
  revoked.push("token1");
  await send();
  vi.setSystemTime(Date.now() + 3_600_000);
  await send().finally(vi.useRealTimers);
  expect(signIns).toEqual([1, 1, 1, 2, 3].map((number) => `ada@example.com token${number}`));
});

test("Google gives a token for a refresh token, or for a service account's signature", async () => {
  const personal = await provider({ ...APP, MAIL_OAUTH_REFRESH_TOKEN: "1//refresh" });
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const folder = mkdtempSync(join(tmpdir(), "countersign-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const key = {
    client_email: "app@example.com",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
  writeFileSync(join(folder, "key.json"), JSON.stringify(key));
  const workspace = await provider({ MAIL_OAUTH_KEY_FILE: join(folder, "key.json") });
  await Promise.all([personal.send(), workspace.send()]);
  expect(personal.asked).toMatchObject([
    { grant_type: "refresh_token", refresh_token: "1//refresh", client_id: "app" },
  ]);
  expect((await jwtVerify(workspace.asked[0].assertion, publicKey)).payload).toMatchObject({
    iss: "app@example.com",
    sub: "ada@example.com",
    aud: workspace.tokenUrl,
    scope: "https://mail.google.com/",
  });
  expect([...personal.signIns, ...workspace.signIns]).toEqual(Array(2).fill("ada@example.com token1"));
});

test("an expired secret is named and tried again, and no token is sent in clear", async () => {
  const expired = await provider({ ...MICROSOFT, MAIL_OAUTH_CLIENT_SECRET: "old" });
  const failure = await expired.send().catch((error) => error);
  expect([failure.message, failure.consequence]).toEqual([
    expect.stringMatching(/MAIL_OAUTH.*has expired/),
    {},
  ]);
  const plain = await provider(MICROSOFT, { disabledCommands: ["STARTTLS"] });
  await expect(plain.send()).rejects.toThrow("no secure connection");
  expect(plain.signIns).toEqual([]);
});

test("the mailbox signs in with the token, and gets a new one after a refusal", async () => {
  const { oauth } = await provider(MICROSOFT);
  const signIns = [];
  const imap = createServer((socket) => {
    socket.write("* OK [CAPABILITY IMAP4rev1 SASL-IR AUTH=XOAUTH2 LOGINDISABLED] Ready\r\n");
    createInterface({ input: socket })
      .on("error", () => undefined)
      .on("line", (line) => {
        const [tag, command, , proof] = line.split(" ");
        if (command === "AUTHENTICATE") signIns.push(atob(proof));
        const isRefused = command === "EXAMINE" || (command === "AUTHENTICATE" && signIns.length === 1);
        socket.write(`${tag} ${isRefused ? "NO" : "OK"} Done\r\n`);
      });
  });
  await once(imap.listen(0, "127.0.0.1"), "listening");
  const logged = vi.spyOn(log, "error").mockImplementation(() => undefined);
  onTestFinished(() => {
    imap.close();
    logged.mockRestore();
  });
  const mailbox = { url: `imap://${USER}@127.0.0.1:${imap.address().port}` };
  setConfig({ appUrl: "", secret: "", apiCallsPerMinute: 1, mailbox, mailOAuth: oauth });
  for (const _ of [1, 2, 3]) await readMailbox();
  expect(signIns).toEqual(
    [1, 2, 2].map((number) => `user=ada@example.com\x01auth=Bearer token${number}\x01\x01`),
  );
  expect(logged.mock.calls.map(([, said]) => said.match(/token|folder/)?.[0])).toEqual([
    "token",
    "folder",
    "folder",
  ]);
});

test.each([
  [APP, "exactly one of"],
  [{ MAIL_OAUTH_TENANT: "example.com" }, "MAIL_OAUTH_CLIENT_ID"],
  [{ MAIL_OAUTH_KEY_FILE: "package.json" }, "service account's JSON key"],
  [{ ...MICROSOFT, MAIL_OAUTH_TOKEN_URL: "http://id.example.com" }, "https"],
  [{ ...MICROSOFT, SMTP_URL: "smtp://ada:secret@example.com" }, "a user and no password"],
])("%j is refused", (settings, named) => {
  expect(() => readMailOAuth({ SMTP_URL: "smtp://ada@example.com", ...settings })).toThrow(named);
});

import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { OPERATIONS } from "@/app/api/v1/_operations";
import { acceptInvitation } from "@/lib/auth/accept-invitation";
import { recoverAccount } from "@/lib/auth/recover-account";
import { requestReset, resetPassword } from "@/lib/auth/reset-password";
import { signIn } from "@/lib/auth/sign-in";
import { createToken, revokeToken } from "@/lib/auth/tokens";
import { config, setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { Download } from "@/lib/platform/download";
import { prepareSamples } from "../access/samples";
import { TABLE } from "../access/table";
import { useJobs } from "../support/background";
import { createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { changed, changesTo } from "./calls";
import { cases, hostileValue, made, unlessRefused } from "./hostile";

useDatabase({ emptyForEach: false });
// No job is worked, so nothing that is saved here is ever sent or fetched.
useJobs([]);

let company;
let samples;

async function api(account, route, { id, input = {} }) {
  const answer = await OPERATIONS.get(route).run({
    caller: company[account],
    id,
    input,
    headers: new Headers(),
  });
  // A download's queries run as it is read.
  return answer instanceof Download ? new Response(answer.body).arrayBuffer() : answer;
}

beforeAll(async () => {
  setConfig({
    ...config(),
    allowPrivateWebhooks: true,
    mail: { url: "smtp://127.0.0.1:1", from: "a@example.com" },
  });
  company = await createCompany();
  samples = await prepareSamples(api, { webhookUrl: "http://127.0.0.1:1" });
  await samples.deactivate();
});

test.for(TABLE.filter(({ name }) => OPERATIONS.has(name)))(
  "$name answers, or blames the caller",
  async (row) => {
    const { name, expected, sample } = row;
    const operation = OPERATIONS.get(name);
    const account = Object.keys(expected).findLast((who) => who !== "auditor" && expected[who] === "ok");
    const call = (given) => unlessRefused(() => api(account, name, given));
    const hasAction = TABLE[TABLE.indexOf(row) + 1].name.endsWith("Action");
    let valid = await sample(samples);
    // Unless the call is good as it stands, changing it would only ever meet the first check.
    expect(await call(valid)).not.toBeNull();

    const changes = await changesTo(valid, operation, hasAction);
    if (!changes) return;
    let spent = true;
    await fc.assert(
      fc.asyncProperty(changes, async (chosen) => {
        if (spent) valid = (await unlessRefused(() => sample(samples))) ?? valid;
        if (operation.form) await db().rateLimit.deleteMany();
        spent = (await call(changed(valid, chosen))) !== null && operation.method !== "GET";
      }),
      cases(12),
    );
  },
);

test("commands that only server actions reach answer, or blame the caller", async () => {
  const valid = {
    email: "a@example.com",
    password: "a long password",
    token: "a.b",
    name: "A",
    code: "1",
    scopes: ["read"],
    days: 7,
  };
  const ofEmployee = [createToken, revokeToken].map(
    (command) => (input) => command(company.employee, input, new Headers()),
  );
  const commands = [...ofEmployee, recoverAccount, resetPassword, acceptInvitation];
  const field = fc.constantFrom(null, ...Object.keys(valid));
  const inputs = fc.tuple(field, hostileValue);
  const attempt =
    (command) =>
    async ([key, value]) =>
      void (await unlessRefused(() => command(key ? { ...valid, [key]: made(value) } : made(value))));
  for (const command of commands) await fc.assert(fc.asyncProperty(inputs, attempt(command)), cases(30));
  // These are slow on purpose.
  for (const command of [requestReset, (input) => signIn(input, new Headers())])
    await fc.assert(fc.asyncProperty(inputs, attempt(command)), cases(3));
});

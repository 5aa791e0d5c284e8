import { expect, test } from "vitest";
import { OPERATIONS } from "@/app/api/v1/_operations/index";
import { scopeOf } from "@/app/api/v1/_operations/operation";
import { personByToken } from "@/lib/auth/identify";
import { RESET_PREFIX } from "@/lib/auth/passwords";
import { recoverAccount } from "@/lib/auth/recover-account";
import { makeRecoveryLink } from "@/lib/auth/recovery-link";
import { resetPassword } from "@/lib/auth/reset-password";
import { createToken, listTokens, revokeToken } from "@/lib/auth/tokens";
import { daysFromNow } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import { statusOf } from "../policy/support";
import { lastActivity, NEW_PASSWORD, PASSWORD, sessionOf, useAccounts } from "./support";

const people = useAccounts();
const TERMS = { name: "Payroll", scopes: ["read", "file"], days: 30 };
const make = (person, terms = {}) =>
  createToken(person, { ...TERMS, password: PASSWORD, ...terms }, new Headers());

test("a token needs the password or a fresh sign-in, and is recorded as it is made and revoked", async () => {
  const { bea, admin } = people;
  const session = await sessionOf(bea);
  await createToken(bea, TERMS, session);
  expect((await lastActivity(admin)).subject).toMatch(
    /^made the API token “Payroll” \(read, file\), valid until/,
  );
  await db().session.updateMany({ data: { createdAt: daysFromNow(-1) } });
  for (const password of [undefined, "a wrong password"])
    await expect(createToken(bea, { ...TERMS, password }, session)).rejects.toMatchObject({ status: 422 });
  await revokeToken(bea, (await listTokens(bea))[0].id);
  expect(await lastActivity(admin)).toMatchObject({
    actor: bea.email,
    subject: "revoked the API token “Payroll”",
  });
});

test("a token has only its scopes, and only until it expires", async () => {
  const token = await make(people.bea);
  const statuses = () =>
    Promise.all(
      ["read", "file", "decide", "manage"].map((scope) => statusOf(() => personByToken(token, scope))),
    );
  expect(await statuses()).toEqual([200, 200, 403, 403]);
  await sql(`UPDATE api_token SET "expiresAt" = "expiresAt" - interval '30 days 1 minute'`);
  expect(await statuses()).toEqual([401, 401, 401, 401]);
  for (const terms of [{ days: 366 }, { days: undefined }, { scopes: [] }])
    await expect(make(people.bea, terms)).rejects.toMatchObject({ status: 422 });
});

test("the calls that decide, move money or change the company need more than `read` and `file`", () => {
  const withScope = (scope) =>
    [...OPERATIONS.values()]
      .filter((operation) => scopeOf(operation) === scope)
      .map(({ method, path }) => `${method} ${path}`);
  expect(withScope("decide")).toEqual([
    "POST /requests/{id}/decisions",
    "POST /requests/{id}/reopen",
    "POST /decisions",
    "POST /decisions/undo",
    "POST /interrupts/{id}/answer",
  ]);
  expect(withScope("ask")).toEqual(["POST /interrupts", "POST /interrupts/{id}/cancel"]);
  expect(withScope("manage")).toEqual(
    expect.arrayContaining([
      "POST /payouts",
      "GET /payouts/{id}/file",
      "PATCH /me/payment",
      "POST /delegations",
      "PUT /policy",
      "POST /rates",
    ]),
  );
  expect(
    withScope("file").filter(
      (call) => !/ \/(requests|drafts|receipts|statements|card-lines|unfiled)/.test(call),
    ),
  ).toEqual([]);
});

test.each([
  [
    "a recovery",
    (bea) => recoverAccount({ token: makeRecoveryLink(bea.email).split("/").at(-1), password: NEW_PASSWORD }),
  ],
  [
    "a password reset",
    async (bea) => {
      await db().verification.create({
        data: { identifier: `${RESET_PREFIX}${sha256("link")}`, value: bea.id, expiresAt: daysFromNow(1) },
      });
      await resetPassword({ token: "link", password: NEW_PASSWORD });
    },
  ],
])("%s ends the person's tokens, and nobody else's", async (_, replacePassword) => {
  const [own, other] = [await make(people.bea), await make(people.admin)];
  await replacePassword(people.bea);
  expect([await personByToken(own, "read"), (await personByToken(other, "read")).id]).toEqual([
    null,
    people.admin.id,
  ]);
});

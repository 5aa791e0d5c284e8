import { beforeEach, expect, test } from "vitest";
import { changePassword } from "@/lib/auth/change-password";
import { personBySession } from "@/lib/auth/identify";
import { findResetter, requestReset, resetPassword } from "@/lib/auth/reset-password";
import { QUEUES } from "@/lib/notifications/queue-deliveries";
import { invitePerson } from "@/lib/org/people/invite-person";
import { config, setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { unseal } from "@/lib/platform/sealed";
import { change, statusOf } from "../policy/support";
import { useJobs } from "../support/background";
import { dumpRows } from "../workflow/rows";
import {
  atMinute,
  enrol,
  lastActivity,
  NEW_PASSWORD,
  PASSWORD,
  sessionOf,
  tryIn,
  useAccounts,
} from "./support";

const people = useAccounts();
// Nothing sends the letters, so they can be read where they wait.
useJobs([{ name: QUEUES.mail, run: async () => undefined }]);
beforeEach(() =>
  setConfig({ ...config(), oidc: undefined, mail: { url: "smtp://127.0.0.1", from: "a@example.com" } }),
);

async function letters() {
  const rows = await db().delivery.findMany({
    where: { summary: { not: { contains: "invitation" } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, target, sealed }) => ({ to: target, ...unseal(id, sealed).letter }));
}

async function tokenFor({ email }) {
  await requestReset({ email });
  return (await letters()).at(-1).blocks[0].buttons[0].url.split("/").at(-1);
}

const reset = (token, password = NEW_PASSWORD) => statusOf(() => resetPassword({ token, password }));

test("every address gets the same answer, and only an active member gets mail", async () => {
  await invitePerson(people.admin, { email: "new@example.com", name: "New" });
  await change(people.admin, "second", { active: false });
  const addresses = ["BEA", "nobody", "new", "second"].map((name) => `${name}@example.com`);
  expect(await Promise.all(addresses.map((email) => requestReset({ email })))).toEqual(
    Array(4).fill(undefined),
  );
  expect((await letters()).map(({ to }) => to)).toEqual(["bea@example.com"]);
});

test("a link is stored hashed, survives a weak password, works once, and ends sessions and other links", async () => {
  const { admin, bea } = people;
  const session = await sessionOf(bea);
  const [token, other] = [await tokenFor(bea), await tokenFor(bea)];
  expect(JSON.stringify(await dumpRows())).not.toContain(token);
  expect(await reset(token, "short")).toBe(422);
  expect((await Promise.all([reset(token), reset(token)])).sort()).toEqual([200, 404]);
  expect([await reset(other), await personBySession(session)]).toEqual([404, null]);
  await expect(tryIn(bea)).rejects.toThrow("do not match");
  expect(await tryIn(bea, { password: NEW_PASSWORD })).toBe("signed_in");
  expect(await lastActivity(admin)).toMatchObject({
    actor: bea.email,
    subject: "reset their password by email",
  });
});

test("a link ends after 30 minutes, on deactivation, and when the password is changed", async () => {
  const { admin, bea } = people;
  const token = await atMinute(0, () => tokenFor(bea));
  expect((await atMinute(29, () => findResetter(token))).id).toBe(bea.id);
  expect(await atMinute(30, () => reset(token))).toBe(404);
  for (const active of [false, true]) await change(admin, "bea", { active });
  expect(await reset(token)).toBe(404);
  const next = await tokenFor(bea);
  await changePassword(bea, { currentPassword: PASSWORD, newPassword: NEW_PASSWORD }, await sessionOf(bea));
  expect(await reset(next)).toBe(404);
});

test("a reset leaves two-step sign-in on", async () => {
  await enrol(people.bea);
  expect(await reset(await tokenFor(people.bea))).toBe(200);
  expect(await tryIn(people.bea, { password: NEW_PASSWORD })).toBe("needs_code");
  expect(await db().session.count()).toBe(0);
});

test("requests are limited alike for known and unknown addresses, and send at most three letters", async () => {
  for (const email of ["bea@example.com", "nobody@example.com"]) {
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => statusOf(() => requestReset({ email }))),
    );
    expect(answers.sort()).toEqual([200, 200, 200, 200, 200, 429]);
  }
  expect(await letters()).toHaveLength(3);
});

test("someone with no password gets a link only once single sign-on is gone", async () => {
  setConfig({ ...config(), oidc: { name: "Acme ID" } });
  expect(await tokenFor(people.sam)).toBe("sign-in");
  setConfig({ ...config(), oidc: undefined });
  expect(await reset(await tokenFor(people.sam))).toBe(200);
});

test("with no mail server, the refusal says what to do", async () => {
  setConfig({ ...config(), mail: undefined });
  await expect(requestReset({ email: people.bea.email })).rejects.toThrow("recovery link");
});

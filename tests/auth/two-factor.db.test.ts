import { expect, test } from "vitest";
import { personBySession } from "@/lib/auth/identify";
import { signIn } from "@/lib/auth/sign-in";
import { beginTwoFactor, getSignInMethods, turnOffTwoFactor, turnOnTwoFactor } from "@/lib/auth/two-factor";
import { db } from "@/lib/platform/database/database";
import { change, refusal, statusOf } from "../policy/support";
import { dumpRows } from "../workflow/rows";
import { atMinute, codeOf, enrol, lastActivity, PASSWORD, sessionOf, tryIn, useAccounts } from "./support";

const people = useAccounts();
const withCode = (code) => statusOf(() => tryIn(people.bea, { code }));

test("turning on needs the password and a right code, and changes nothing before both", async () => {
  const { bea, sam } = people;
  const notYours = refusal("password", "That is not your password.");
  await expect(beginTwoFactor(bea, { password: "a guess" })).rejects.toMatchObject(notYours);
  await expect(beginTwoFactor(sam, { password: PASSWORD })).rejects.toMatchObject(notYours);
  await beginTwoFactor(bea, { password: PASSWORD });
  await expect(turnOnTwoFactor(bea, { code: "12345" }, new Headers())).rejects.toThrow("code is wrong");
  expect(await tryIn(bea)).toBe("signed_in");
});

test("turning on is recorded, ends other sessions, and stores no readable secret", async () => {
  const { admin, bea } = people;
  const [here, elsewhere] = [await sessionOf(bea), await sessionOf(bea)];
  const { secret, codes } = await enrol(bea, here);
  expect([(await personBySession(here)).id, await personBySession(elsewhere)]).toEqual([bea.id, null]);
  expect(await lastActivity(admin)).toMatchObject({
    actor: bea.email,
    subject: "turned on two-step sign-in",
  });
  const stored = JSON.stringify(await dumpRows()).toUpperCase();
  for (const text of [secret, codes[0], codes[0].replaceAll("-", "")])
    expect(stored).not.toContain(text.toUpperCase());
  expect(await statusOf(() => beginTwoFactor(bea, { password: PASSWORD }))).toBe(409);
});

test("neither the password nor a code starts a session alone, nor both for someone deactivated", async () => {
  const { admin, bea } = people;
  const { codes } = await enrol(bea);
  expect(await tryIn(bea)).toBe("needs_code");
  await expect(tryIn(bea, { password: "a guess", code: codes[0] })).rejects.toThrow("do not match");
  expect(await withCode(" ")).toBe(422);
  expect(await db().session.count()).toBe(0);
  await change(admin, "bea", { active: false });
  await expect(tryIn(bea, { code: codes[0] })).rejects.toThrow("do not match");
});

test("a code works once, also when sent twice together, and ends earlier ones", async () => {
  const { secret } = await enrol(people.bea);
  expect(await atMinute(0, () => withCode(codeOf(secret)))).toBe(422);
  const twice = await atMinute(2, () => Promise.all([1, 2].map(() => withCode(codeOf(secret)))));
  expect(twice.sort()).toEqual([200, 422]);
  const tried = (made, sent) => atMinute(sent, () => withCode(atMinute(made, () => codeOf(secret))));
  expect([await tried(1.5, 2), await tried(3, 4), await tried(4, 4.5)]).toEqual([422, 422, 200]);
});

test("a backup code works once, however it is spaced", async () => {
  const { codes } = await enrol(people.bea);
  expect([await withCode(codes[3].toUpperCase().replaceAll("-", " ")), await withCode(codes[3])]).toEqual([
    200, 422,
  ]);
  expect(await getSignInMethods(people.bea)).toEqual({ hasPassword: true, backupCodesLeft: 9 });
});

test("five wrong codes stop even a right one for 15 minutes", async () => {
  const { codes } = await enrol(people.bea);
  const guesses = await atMinute(0, () => Promise.all([..."abcdefg"].map(withCode)));
  expect(guesses.sort()).toEqual([422, 422, 422, 422, 422, 429, 429]);
  expect(await atMinute(14, () => withCode(codes[0]))).toBe(429);
  expect(await atMinute(15, () => withCode(codes[0]))).toBe(200);
});

test("turning off needs the password and a code, and is recorded", async () => {
  const { admin, bea } = people;
  const { codes } = await enrol(bea);
  const turnOff = (password, code) => statusOf(() => turnOffTwoFactor(bea, { password, code }));
  expect([await turnOff("a guess", codes[0]), await turnOff(PASSWORD, "a guess")]).toEqual([422, 422]);
  expect(await turnOff(PASSWORD, codes[0])).toBe(200);
  expect(await tryIn(bea)).toBe("signed_in");
  expect((await lastActivity(admin)).subject).toBe("turned off two-step sign-in");
});

test("a new forwarding header on each guess does not evade the limit", async () => {
  const guess = (_, n) =>
    statusOf(() =>
      signIn(
        { email: people.bea.email, password: "a guess" },
        new Headers({ "x-forwarded-for": `192.0.2.${n}` }),
      ),
    );
  expect((await Promise.all(Array.from({ length: 11 }, guess))).sort()).toEqual([
    ...Array(10).fill(422),
    429,
  ]);
});

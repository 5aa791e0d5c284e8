import { expect, onTestFinished, test } from "vitest";
import { readSettings } from "@/bin/settings";
import { listActivity } from "@/lib/audit/list-activity";
import { acceptInvitation, findInvitee } from "@/lib/auth/accept-invitation";
import { accountKey, admitPerson, PROVIDER_ID, vouchedAddress } from "@/lib/auth/admit-person";
import { destinationOf } from "@/lib/auth/destination";
import { personBySession } from "@/lib/auth/identify";
import { recoverAccount } from "@/lib/auth/recover-account";
import { makeRecoveryLink } from "@/lib/auth/recovery-link";
import { updateSettings } from "@/lib/ops/company/update-settings";
import { invitePerson } from "@/lib/org/people/invite-person";
import { atTime, daysFromNow } from "@/lib/platform/clock";
import { config, setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { change } from "../policy/support";
import { everyone } from "../support/company";
import { PASSWORD, sessionOf, tryIn, useAccounts } from "./support";

const ISSUER = "https://id.example.com";

const people = useAccounts();
const admit = ({ id, email }, extra = {}) =>
  admitPerson({ personId: id, email, issuer: ISSUER, subject: "1", ...extra });

test.each([
  [{ email: "Kim@Example.com", email_verified: true }, false, "kim@example.com"],
  [{ email: "kim@example.com", email_verified: "true" }, false, "kim@example.com"],
  [{ email: "kim@example.com" }, false, null],
  [{ email: "kim@example.com" }, true, "kim@example.com"],
  [{ email: "kim@example.com", email_verified: false }, true, null],
  [{ email: "kim@example.com", email_verified: "false" }, true, null],
  [{ email: "\u212Aim@example.com", email_verified: true }, true, null],
  [{ email_verified: true }, true, null],
  [{ email: "kim@example.com", xms_edov: true }, false, "kim@example.com"],
  [{ email: "kim@example.com", xms_edov: "1" }, false, "kim@example.com"],
  [{ email: "kim@example.com", xms_edov: false }, true, null],
  [{ email: "kim@example.com", xms_edov: false, email_verified: true }, true, null],
  [
    [{ email: "kim@example.com" }, { email: "kim@example.com", email_verified: true }],
    false,
    "kim@example.com",
  ],
  [[{ email: "kim@example.com" }, { email: "kim@example.com", email_verified: false }], true, null],
  [[{ email: "boss@example.com" }, { email: "kim@example.com", email_verified: true }], true, null],
])("the claims %j, with trust %s, vouch for %s", (claims, trustEmail, expected) => {
  expect(vouchedAddress([claims].flat(), trustEmail)).toBe(expected);
});

test("a first sign-in joins once, also twice together, and voids the invitation", async () => {
  const { link } = await invitePerson(people.admin, { email: "kim@example.com", name: "Kim" });
  const { kim } = await everyone();
  expect(await Promise.all([admit(kim), admit(kim)])).toEqual([null, null]);
  expect([(await everyone()).kim.joined, await findInvitee(link.split("/").at(-1))]).toEqual([true, null]);
  const { items } = await listActivity(people.admin, {});
  expect(items.filter(({ type }) => type === "person_joined")).toMatchObject([{ actor: kim.email }]);
});

test("a stranger, a leaver and an account that now has a colleague's address are refused", async () => {
  const { admin, bea, sam } = people;
  await change(admin, "bea", { active: false });
  expect(await admit({ email: "stranger@example.com" })).toBe("signup_disabled");
  expect(await admit(bea)).toBe("deactivated");
  expect(await admit(sam, { email: admin.email })).toBe("other_account");
});

test("a person stays tied to one account at the provider, until the provider changes", async () => {
  const { sam } = people;
  await db().account.create({
    data: { userId: sam.id, providerId: PROVIDER_ID, accountId: accountKey(ISSUER, "1") },
  });
  expect([await admit(sam), await admit(sam, { subject: "2" })]).toEqual([null, "other_account"]);
  expect(await admit(sam, { issuer: "https://new.example.com", subject: "2" })).toBeNull();
  expect(await db().account.count({ where: { userId: sam.id } })).toBe(0);
});

test("an account takes ten sign-ins a minute", async () => {
  const answers = await Promise.all(Array.from({ length: 11 }, () => admit(people.sam)));
  expect(answers.filter(Boolean)).toEqual(["too_fast"]);
});

test("the destination is a path on this site", () => {
  const asked = ["/inbox?card=1", "//example.com", "https://example.com", "/\\example.com", undefined];
  expect(asked.map(destinationOf)).toEqual(["/inbox?card=1", "/", "/", "/", "/"]);
});

test("the three settings come together, and the issuer uses https", () => {
  const client = { OIDC_CLIENT_ID: "id", OIDC_CLIENT_SECRET: "secret" };
  const read = (environment) => readSettings(environment, false).oidc;
  expect(read({})).toBeUndefined();
  expect(read({ ...client, OIDC_ISSUER: `${ISSUER}/` })).toMatchObject({ issuer: ISSUER, trustEmail: false });
  expect(() => read({ OIDC_ISSUER: ISSUER })).toThrow("also needs OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.");
  expect(() => read({ ...client, OIDC_ISSUER: "http://id.example.com" })).toThrow(
    "OIDC_ISSUER must use https",
  );
});

test("a company can require single sign-on, and a recovery link is the way back in", async () => {
  const { admin, bea } = people;
  const settings = config();
  onTestFinished(() => setConfig(settings));
  const require = () => updateSettings(admin, { requireSignOn: true });
  await expect(require()).rejects.toThrow("not set up");
  setConfig({ ...settings, oidc: { issuer: ISSUER, name: "Acme ID" } });
  await expect(require()).rejects.toThrow("First sign in with Acme ID");
  await db().account.create({
    data: { userId: admin.id, providerId: PROVIDER_ID, accountId: accountKey(ISSUER, "1") },
  });
  const session = await sessionOf(bea);
  const { link } = await invitePerson(admin, { email: "kim@example.com", name: "Kim" });
  await require();

  expect(await personBySession(session)).toBeNull();
  for (const person of [bea, admin, { email: "stranger@example.com" }])
    await expect(tryIn(person)).rejects.toThrow("Sign in with Acme ID");
  await expect(acceptInvitation({ token: link.split("/").at(-1), password: PASSWORD })).rejects.toMatchObject(
    { status: 403 },
  );

  await recoverAccount({ token: makeRecoveryLink(admin.email).split("/").at(-1), password: PASSWORD });
  expect(await tryIn(admin)).toBe("signed_in");
  await expect(atTime(daysFromNow(1), () => tryIn(admin))).rejects.toMatchObject({ status: 403 });
});

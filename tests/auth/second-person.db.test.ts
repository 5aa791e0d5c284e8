import { expect, test } from "vitest";
import { acceptInvitation } from "@/lib/auth/accept-invitation";
import { answerEmailChange, proposeEmail } from "@/lib/auth/change-email";
import { changePassword } from "@/lib/auth/change-password";
import { getMe } from "@/lib/auth/get-me";
import { confirmRecovery, offerRecovery } from "@/lib/auth/help-sign-in";
import { personBySession, personByToken } from "@/lib/auth/identify";
import { recoverAccount } from "@/lib/auth/recover-account";
import { makeRecoveryLink } from "@/lib/auth/recovery-link";
import { setPaymentDetails } from "@/lib/auth/set-payment-details";
import { createToken, issueToken } from "@/lib/auth/tokens";
import { decideInBulk } from "@/lib/expenses/commands/decide-request";
import { undoDecisions } from "@/lib/expenses/commands/reopen-request";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { QUEUES } from "@/lib/notifications/queue-deliveries";
import { endDelegation, setDelegation } from "@/lib/org/people/delegations";
import { invitePerson } from "@/lib/org/people/invite-person";
import { atTime, daysFromNow } from "@/lib/platform/clock";
import { config, setConfig } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { change, statusOf } from "../policy/support";
import { useJobs } from "../support/background";
import { answer, everyone, line, submit } from "../support/company";
import { lastActivity, NEW_PASSWORD, PASSWORD, sessionOf, tryIn, useAccounts } from "./support";

const people = useAccounts();
// Nothing sends the letters, so they can be read where they wait.
useJobs([{ name: QUEUES.mail, run: async () => undefined }]);
const open = (link) => recoverAccount({ token: link.split("/").at(-1), password: NEW_PASSWORD });
const recover = async (admin, { email }) => open((await offerRecovery(admin, email)).link);
const holdOf = async ({ id }) => ({ holdId: (await db().person.findUnique({ where: { id } })).holdId });
const confirm = async (by, person) => confirmRecovery(by, person.email, await holdOf(person));
const newsOf = async (person) => (await listNotifications(person, {})).items;
const away = (delegate) => ({ delegate: delegate.email, startsOn: "2099-03-02", endsOn: "2099-03-06" });

test("an admin who takes over their manager's account can do nothing with it until another confirms", async () => {
  const { admin, second, bea, sam } = people;
  await change(second, admin.email.split("@")[0], { manager: bea.email });
  const request = await submit(admin, [line("5000")]);
  const [session, token] = [await sessionOf(bea), await issueToken(bea.id, { name: "Old" })];
  await recover(admin, bea);
  expect([await personBySession(session), await personByToken(token, "read")]).toEqual([null, null]);
  expect((await newsOf(bea)).map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["recovery_link", "recovery_used"]),
  );

  const item = { requestId: request.id, version: request.version };
  const password = NEW_PASSWORD;
  const bank = { kind: "iban", holder: "Bea", iban: "DE89370400440532013000" };
  for (const attempt of [
    () => answer(bea, request),
    () => decideInBulk(bea, { decisions: [{ ...item, type: "approve" }] }),
    () => undoDecisions(bea, { decisions: [item] }),
    () => setDelegation(bea, away(sam)),
    () => setPaymentDetails(bea, { bank, password }, new Headers()),
    () => createToken(bea, { name: "New", scopes: ["decide"], days: 1, password }, new Headers()),
  ])
    await expect(attempt()).rejects.toThrow("a second person confirms");
  expect(await statusOf(() => submit(bea, [line("12")]))).toBe(200);

  for (const by of [admin, bea, sam]) expect(await statusOf(() => confirm(by, bea))).toBe(403);
  expect((await getMe(second)).accountChecks.recoveries).toMatchObject([
    { email: bea.email, canConfirm: true },
  ]);
  await confirm(second, bea);
  expect((await lastActivity(admin)).subject).toContain("has their account back");
  expect((await answer(bea, request)).status).toBe("approved");
});

test("an account on hold confirms nobody and changes no roles, until the command line lifts the hold", async () => {
  const { admin, second, bea } = people;
  await recover(admin, bea);
  await recover(admin, second);
  expect(await statusOf(() => confirm(second, bea))).toBe(403);
  expect(await statusOf(() => change(second, "sam", { roles: ["finance"] }))).toBe(403);
  expect(await statusOf(() => offerRecovery(second, bea.email))).toBe(403);
  await open(makeRecoveryLink(second.email));
  expect(await statusOf(() => confirm(second, bea))).toBe(200);
});

test("a confirmation does not cover a later link, and a link ends with its maker's role", async () => {
  const { admin, second, bea } = people;
  await recover(admin, bea);
  const seen = await holdOf(bea);
  await recover(admin, bea);
  await expect(confirmRecovery(second, bea.email, seen)).rejects.toThrow("Another link");
  const { link } = await offerRecovery(second, bea.email);
  await change(admin, "second", { roles: [] });
  await expect(open(link)).rejects.toThrow("expired");
});

test.each(["bea", "second"])("a new email waits for %s, and the old address is told", async (confirmer) => {
  const { admin, bea } = people;
  const email = "new@example.com";
  const accept = (by, seen = email) =>
    answerEmailChange(by, bea.email, { email: seen, accept: true, password: PASSWORD }, new Headers());
  const own = config();

  setConfig({ ...own, mail: { url: "smtp://127.0.0.1", from: "countersign@example.com" } });
  try {
    await proposeEmail(admin, bea.email, { email });
    expect(await statusOf(() => accept(admin))).toBe(403);
    expect(await statusOf(() => accept(people[confirmer], "earlier@example.com"))).toBe(409);
    expect((await everyone()).bea.email).toBe(bea.email);
    await accept(people[confirmer]);
  } finally {
    setConfig(own);
  }
  expect(await tryIn({ email })).toBe("signed_in");
  expect(await db().delivery.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { target: bea.email, summary: expect.stringContaining("Confirm") },
    { target: bea.email, summary: expect.stringContaining("was changed") },
  ]);
});

test("a stand-in is told of future cover, and that it is called off", async () => {
  const { bea, sam } = people;
  await endDelegation(bea, (await setDelegation(bea, away(sam))).id);
  const about = {
    actorName: bea.name,
    detail: expect.stringMatching(/2, 2099 to .*6, 2099/),
    settled: false,
  };
  expect(await newsOf(sam)).toMatchObject([
    { kind: "cover_ended", ...about },
    { kind: "cover", ...about },
  ]);
});

const invent = async (admin, account, roles) => {
  const { link } = await invitePerson(admin, { email: `${account}@example.com`, name: account, roles });
  await acceptInvitation({ token: link.split("/").at(-1), password: PASSWORD });
  return (await everyone())[account];
};
const confirmersFor = async (admin, { email }) => (await offerRecovery(admin, email)).confirmers;

test("an admin cannot make their own second person, before or after", async () => {
  const { admin, second, bea, sam } = people;
  const twin = await invent(admin, "twin", ["admin"]);
  await change(twin, "sam", { roles: ["finance"] });
  await change(admin, "bea", { manager: sam.email });
  expect(await confirmersFor(admin, bea)).toEqual([second.name]);
  expect(await confirmersFor(twin, bea)).toEqual([second.name]);
  expect(await atTime(daysFromNow(15), () => confirmersFor(admin, sam))).toEqual([second.name, twin.name]);

  await proposeEmail(admin, bea.email, { email: "new@example.com" });
  const accept = { email: "new@example.com", accept: true, password: PASSWORD };
  expect(await statusOf(() => answerEmailChange(twin, bea.email, accept, new Headers()))).toBe(403);

  await recover(admin, bea);
  await change(second, "sam", { roles: ["admin"] });
  for (const by of [twin, sam]) expect(await statusOf(() => confirm(by, bea))).toBe(403);
  expect((await getMe(admin)).accountChecks.recoveries).toMatchObject([{ confirmers: [second.name] }]);
  expect(await statusOf(() => confirm(second, bea))).toBe(200);
});

test("using a link ends a later one that the admin kept, and deactivation ends a change of email", async () => {
  const { admin, bea } = people;
  const [given, kept] = [await offerRecovery(admin, bea.email), await offerRecovery(admin, bea.email)];
  await open(given.link);
  expect(await statusOf(() => open(kept.link))).toBe(404);

  await proposeEmail(admin, bea.email, { email: "new@example.com" });
  for (const active of [false, true]) await change(admin, "bea", { active });
  expect((await getMe(admin)).accountChecks.emailChanges).toEqual([]);
});

test("changing a password keeps this session, ends the others, and is recorded", async () => {
  const { admin, bea } = people;
  const [here, elsewhere] = [await sessionOf(bea), await sessionOf(bea)];
  const change = (newPassword) => changePassword(bea, { currentPassword: PASSWORD, newPassword }, here);
  await expect(change(PASSWORD)).rejects.toThrow("already have");
  await change(NEW_PASSWORD);
  expect([(await personBySession(here)).id, await personBySession(elsewhere)]).toEqual([bea.id, null]);
  expect(await tryIn(bea, { password: NEW_PASSWORD })).toBe("signed_in");
  expect((await lastActivity(admin)).subject).toBe("changed their password");
});

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeEach, expect, test } from "vitest";
import { requestReset } from "@/lib/auth/reset-password";
import { decideInBulk } from "@/lib/expenses/commands/decide-request";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { listDeliveries, retryDelivery } from "@/lib/notifications/deliveries";
import { deliveryJobs } from "@/lib/notifications/delivery-jobs";
import {
  listNotifications,
  markNotificationsRead,
  setMailChoice,
} from "@/lib/notifications/list-notifications";
import { sendDigests } from "@/lib/notifications/send-digests";
import { countWaiting } from "@/lib/notifications/store";
import { listUnsentInvitations } from "@/lib/notifications/unsent-invitations";
import { addWebhook, getChannels, renameWebhook, sendTestCall } from "@/lib/notifications/webhooks";
import { correctInvitation } from "@/lib/org/people/change-invitation";
import { invitePerson } from "@/lib/org/people/invite-person";
import { updatePerson } from "@/lib/org/people/update-person";
import { atTime, daysFromNow } from "@/lib/platform/clock";
import { config, setConfig } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/database/database";
import { useJobs } from "../support/background";
import { answer, createCompany, submit } from "../support/company";
import { useDatabase } from "../support/database";
import { linkIn, startMailServer } from "../support/mail-server";
import { remembered } from "../workflow/rows";

useDatabase();
useJobs(deliveryJobs);
const company = remembered(createCompany);
const mail = await startMailServer();

const receiver = { status: 200, calls: [] };
const server = createServer(async (request, response) => {
  receiver.calls.push({ path: request.url, headers: request.headers, body: await text(request) });
  response.writeHead(receiver.status).end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
const hookUrl = `http://127.0.0.1:${server.address().port}`;

beforeEach(() => {
  setConfig({
    ...config(),
    mail: { url: mail.url, from: "expenses@example.com" },
    allowPrivateWebhooks: true,
  });
  mail.received.length = 0;
  Object.assign(receiver, { status: 200, calls: [] });
});
afterAll(async () => {
  await mail.stop();
  server.close();
});

const WAIT = { timeout: 30_000 };
const allTried = () => expect.poll(() => db().delivery.count({ where: { attempts: 0 } }), WAIT).toBe(0);
const allSent = () => expect.poll(() => db().delivery.count({ where: { status: "pending" } }), WAIT).toBe(0);
const subjects = (who) => mail.to(who).map(({ subject }) => subject);
const kinds = async (person) =>
  (await listNotifications(person, {})).items.map(({ kind }) => kind).toReversed();
const failing = async (admin) => (await listDeliveries(admin, { troubled: "true" })).items;

test("a refused invitation is listed, and only links that still work are sent once mail is back", async () => {
  const { admin, employee } = await company();
  const unsent = async () => (await listUnsentInvitations(admin)).items;
  await mail.stop();
  let corrected;
  try {
    await invitePerson(admin, { name: "Fay", email: "fya@example.com" });
    await updatePerson(admin, employee.email, { manager: "fya@example.com" });
    await submit(employee, "1500");
    await atTime(daysFromNow(-8), () => invitePerson(admin, { name: "Late", email: "late@example.com" }));
    await atTime(daysFromNow(-1), () => requestReset({ email: employee.email }));
    await allTried();
    expect(await unsent()).toEqual([{ email: "fya@example.com", error: expect.any(String) }]);
    corrected = await correctInvitation(admin, "fya@example.com", { email: "fay@example.com" });
    await allTried();
    expect(await unsent()).toEqual([{ email: "fay@example.com", error: expect.any(String) }]);
  } finally {
    await mail.start();
  }
  for (const { id } of await failing(admin)) await retryDelivery(admin, id);
  await allSent();
  expect(mail.received.map((message) => [message.to.text, linkIn(message, "Join")])).toEqual([
    [corrected.email, corrected.link],
  ]);
  expect(await unsent()).toEqual([]);
});

test("a test call reaches one of two webhooks on a host, and the log keeps its failed attempts", async () => {
  const { admin } = await company();
  await addWebhook(admin, { url: `${hookUrl}/a`, name: "Payroll" });
  const { id, secret, host } = await addWebhook(admin, { url: `${hookUrl}/b` });
  await renameWebhook(admin, id, { name: "Warehouse" });
  expect((await getChannels(admin)).webhooks.map(({ name }) => name)).toEqual(["Payroll", "Warehouse"]);

  receiver.status = 503;
  await sendTestCall(admin, id);
  await allTried();
  const [delivery] = await failing(admin);
  receiver.status = 200;
  await retryDelivery(admin, delivery.id);
  await allSent();

  expect(receiver.calls.map(({ path }) => path)).toEqual(["/b", "/b"]);
  const { body, headers } = receiver.calls[1];
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "test" });
  expect((await listDeliveries(admin, {})).items).toMatchObject([
    {
      target: `Warehouse (${host})`,
      status: "sent",
      attempts: 2,
      failures: [{ error: expect.stringContaining("503") }],
    },
  ]);
});

test("the first of two approvers approves, and the second gets exactly one notice", async () => {
  const { employee, manager, finance, treasury } = await company();
  const request = await submit(employee, "15000");
  await allSent();
  const second = await answer(manager, request);
  await allSent();
  expect(subjects("finance")).toEqual(["Emma Castillo asks for $15,000.00 for “A trip”"]);
  expect(linkIn(mail.to("finance")[0], "Approve")).toBe(
    `${config().appUrl}/requests/${request.id}?answer=approve&version=2`,
  );
  await answer(finance, second);
  await submit(employee, "5");
  await allSent();
  expect(mail.received.map(({ to }) => to.text.split("@")[0]).sort()).toEqual([
    "employee",
    "finance",
    "manager",
    "treasury",
  ]);
  expect([await kinds(employee), await kinds(manager), await kinds(finance)]).toEqual([
    ["approved", "bank_missing"],
    ["card"],
    ["card"],
  ]);

  expect([(await countWaiting(employee)).unread, (await countWaiting(treasury)).unread]).toEqual([2, 0]);
  await markNotificationsRead(employee, { through: (await listNotifications(employee, {})).items[0].id });
  expect((await countWaiting(employee)).unread).toBe(0);
});

test("people's words stay text in a mail's headers and body", async () => {
  const { employee, manager } = await company();
  const request = await submit(employee, "1500", { title: "Hi\r\nBcc: spy@example.com <b>" });
  await answer(manager, request, "send_back", { comment: '<a href="http://example.com">Why?</a>' });
  await allSent();
  const [question] = mail.to("employee");
  expect(question.subject).toBe("Marcus Oyelaran has a question about “Hi Bcc: spy@example.com <b>”");
  expect(question.headers.has("bcc")).toBe(false);
  expect(question.html).not.toMatch(/<b>|href="http:\/\/example/);
  expect(question.text).toContain('> <a href="http://example.com">Why?</a>');
});

test("a bulk decision sends one mail to each person", async () => {
  const { employee, priya, manager } = await company();
  const requests = [];
  for (const person of [employee, employee, employee, priya]) requests.push(await submit(person, "1500"));
  await decideInBulk(manager, {
    decisions: requests.map(({ id, version }) => ({ requestId: id, version, type: "approve" })),
  });
  await allSent();
  expect([subjects("employee"), subjects("priya")]).toEqual([
    ["3 updates on expense requests"],
    ["“A trip” was approved, at $1,500.00"],
  ]);
});

test("a digest comes once a day and leaves out what is settled, and off is off", async () => {
  const { employee, manager } = await company();
  await setMailChoice(manager, { mail: "digest" });
  await setMailChoice(employee, { mail: "off" });
  await answer(manager, await submit(employee, "1500", { title: "Done" }));
  await submit(employee, "1600", { title: "Waiting" });
  const digestAt = (time) =>
    atTime(new Date(`${daysFromNow(1).toISOString().slice(0, 10)}T${time}Z`), sendDigests);
  await digestAt("07:59");
  expect(await db().delivery.count()).toBe(0);
  await Promise.all([digestAt("08:00"), digestAt("08:00")]);
  await submit(employee, "1700", { title: "Tomorrow's" });
  await digestAt("15:00");
  await allSent();
  expect(mail.received.map(({ subject }) => subject)).toEqual([
    "Emma Castillo asks for $1,600.00 for “Waiting”",
  ]);
  expect(await kinds(employee)).toEqual(["approved", "bank_missing"]);
});

test("with mail down, approvals work, admins see why, and a retry reminds nobody of what is settled", async () => {
  const { employee, manager, admin } = await company();
  await mail.stop();
  const request = await submit(employee, "1500");
  await atTime(daysFromNow(4), runTimers);
  await allTried();
  expect(await kinds(manager)).toEqual(["card", "reminder"]);
  expect((await answer(manager, request)).status).toBe("approved");
  await allTried();
  expect((await failing(admin)).map(({ error }) => error)).toEqual(
    Array(3).fill(expect.stringContaining("ECONNREFUSED")),
  );
  await expect(listDeliveries(manager, {})).rejects.toMatchObject({ status: 403 });
  await mail.start();
  const [approval] = await failing(admin);
  for (const { id } of await failing(admin)) await retryDelivery(admin, id);
  await allSent();
  expect(mail.received.map(({ to, messageId }) => [to.text, messageId])).toEqual([
    ["employee@example.com", `<${approval.id}@127.0.0.1>`],
  ]);
});

test("with mail unset nothing is queued, and a command that fails queues nothing", async () => {
  const { employee, admin } = await company();
  await sql(`ALTER TABLE submission ADD CONSTRAINT last_write_fails CHECK (answer IS NULL)`);
  const body = { title: "A trip", lines: [{ amount: "1500", date: "2026-03-10", merchant: "Shop" }] };
  await expect(submitRequest(employee, body, "key")).rejects.toThrow("last_write_fails");
  await sql("ALTER TABLE submission DROP CONSTRAINT last_write_fails");
  setConfig({ ...config(), mail: undefined });
  await submit(employee, "1500");
  expect([await db().delivery.count(), await db().notification.count()]).toEqual([0, 1]);
  expect((await getChannels(admin)).mailIsSet).toBe(false);
});

test("an invitation is mailed, and its link is not kept", async () => {
  const { admin } = await company();
  const { link } = await invitePerson(admin, { name: "New", email: "new@example.com" });
  await allSent();
  expect(linkIn(mail.to("new")[0], "Join")).toBe(link);
  expect(await db().delivery.findFirst()).toMatchObject({ status: "sent", sealed: null });
});

test("a webhook is signed, backs off, and keeps its id", async () => {
  const { employee, admin } = await company();
  const { secret } = await addWebhook(admin, { url: `${hookUrl}/in` });
  receiver.status = 503;
  const request = await submit(employee, "5");
  await allTried();
  const waits = [];
  for (let attempts = 1; attempts < 4; attempts++) {
    await expect.poll(async () => (await failing(admin))[0].attempts, WAIT).toBe(attempts);
    const [{ id, nextTryAt, error }] = await failing(admin);
    expect(error).toContain("503");
    waits.push(Date.parse(nextTryAt) - Date.now());
    if (attempts === 3) receiver.status = 204;
    await retryDelivery(admin, id);
  }
  await allSent();
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  expect([
    receiver.calls.length,
    new Set(receiver.calls.map(({ headers }) => headers["webhook-id"])).size,
  ]).toEqual([4, 1]);
  const { body, headers } = receiver.calls.at(-1);
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: "request.approved",
    data: { id: request.id, total: { amount: "5.00" } },
  });
  expect(() => new Webhook(secret).verify(body.replace("5.00", "9.00"), headers)).toThrow();
});

test("Slack gets a message in which a title cannot mention anyone", async () => {
  const { employee, admin } = await company();
  await addWebhook(admin, { channel: "slack", url: `${hookUrl}/secret-path` });
  await submit(employee, "1500", { title: "<!channel> & co" });
  await allSent();
  expect(JSON.parse(receiver.calls[0].body).text).toMatch(
    /\|#1> &lt;!channel&gt; &amp; co, Emma Castillo, \$1,500.00: Waiting on Marcus/,
  );
  expect(JSON.stringify([await getChannels(admin), await listDeliveries(admin, {})])).not.toContain(
    "secret-path",
  );
});

test("a private target is refused when it is saved and when it is called, unless the operator allows it", async () => {
  const { employee, admin } = await company();
  await addWebhook(admin, { url: hookUrl });
  setConfig({ ...config(), allowPrivateWebhooks: false });
  await expect(addWebhook(admin, { url: hookUrl })).rejects.toThrow("private");
  await submit(employee, "5");
  await allTried();
  expect([receiver.calls, (await failing(admin))[0].error]).toEqual([[], expect.stringContaining("private")]);
});

import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { listDeliveries, retryDelivery, sendTestMail } from "@/lib/notifications/deliveries";
import { deliveryJobs } from "@/lib/notifications/delivery-jobs";
import { holdDueDeliveries } from "@/lib/notifications/lanes-store";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { addWebhook, getChannels, sendTestCall, turnOnWebhook } from "@/lib/notifications/webhooks";
import { config, setConfig } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/database/database";
import { startJobs } from "@/lib/platform/services/jobs";
import { createCompany, submit } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";
import { httpServer, refusal, smtpServer } from "./stand-ins";

useDatabase();
const company = remembered(createCompany);
let stopJobs;
beforeAll(async () => {
  stopJobs = await startJobs(deliveryJobs);
});
afterAll(() => stopJobs());

const WAIT = { timeout: 20_000, interval: 20 };
const useMail = (url?) =>
  setConfig({ ...config(), allowPrivateWebhooks: true, mail: url && { url, from: "a@example.com" } });
const until = (where, count) => expect.poll(() => db().delivery.count({ where }), WAIT).toBe(count);
const lookAgain = () => deliveryJobs[0].run({});

test("slow mail takes three connections and is sent once, and it and a slow webhook hold up no other", async () => {
  const { admin } = await company();
  const [unconfirmed, unanswered] = [[], []];
  let [isSlow, copies, open, mostOpen] = [true, 0, 0, 0];
  const mail = await smtpServer({
    disabledCommands: ["STARTTLS"],
    onMailFrom(_from, _session, done) {
      mostOpen = Math.max(mostOpen, ++open);
      done();
    },
    onClose: () => open--,
    onData: (stream, _, done) =>
      stream.resume().on("end", () => {
        copies++;
        if (isSlow) unconfirmed.push(done);
        else done();
      }),
  });
  useMail(mail());
  const url = await httpServer((_, response, request) =>
    isSlow && request.url === "/slow" ? unanswered.push(response) : response.end(),
  );
  const [slow, quick] = [await addWebhook(admin, { url: `${url}/slow` }), await addWebhook(admin, { url })];
  for (let count = 0; count < 5; count++) await sendTestMail(admin);
  for (let count = 0; count < 9; count++) await sendTestCall(admin, slow.id);
  await expect.poll(() => [unconfirmed.length, unanswered.length], WAIT).toEqual([3, 8]);
  await sendTestCall(admin, quick.id);
  await until({ status: "sent" }, 1);

  // As another server would, and then as this one after a long stall.
  expect(await holdDueDeliveries([], { mail: 3, webhook: 8 })).toEqual([]);
  await sql(`UPDATE delivery SET "heldUntil" = "heldUntil" - interval '1 hour'`);
  for (const { id } of await db().delivery.findMany({ where: { channel: "mail" } }))
    await retryDelivery(admin, id);
  await lookAgain();

  isSlow = false;
  for (const done of unconfirmed) done();
  for (const response of unanswered) response.end();
  await until({ status: "sent", attempts: 1 }, 15);
  expect([copies, mostOpen]).toEqual([5, 3]);
});

test("a mail refused for good waits for an admin, and one that a dead server held is sent", async () => {
  const { admin } = await company();
  let reply = refusal("550 5.1.1 No such user");
  useMail(
    (await smtpServer({ disabledCommands: ["STARTTLS"], onRcptTo: (_to, _session, done) => done(reply) }))(),
  );
  await sendTestMail(admin);
  await until({ status: "failed", attempts: 1, nextTryAt: null }, 1);
  reply = undefined;
  await sql(`UPDATE delivery SET "heldUntil" = now() - interval '1 second'`);
  await retryDelivery(admin, (await listDeliveries(admin, {})).items[0].id);
  await until({ status: "sent", attempts: 2 }, 1);
});

test("Retry-After rests the whole webhook", async () => {
  const { admin, employee } = await company();
  useMail();
  let calls = 0;
  const url = await httpServer((_, response) =>
    response.writeHead(++calls > 1 ? 200 : 429, { "retry-after": "600" }).end(),
  );
  await addWebhook(admin, { channel: "slack", url });
  await submit(employee, "5");
  await until({ attempts: 1 }, 1);
  const [{ id, nextTryAt }] = (await listDeliveries(admin, {})).items;
  expect((Date.parse(nextTryAt) - Date.now()) / 1000).toBeCloseTo(600, -1);
  await submit(employee, "6");
  await lookAgain();
  expect([calls, await db().delivery.count({ where: { attempts: 0, heldUntil: null } })]).toEqual([1, 1]);
  await retryDelivery(admin, id);
  await until({ status: "sent" }, 2);
});

test("410 turns a webhook off and tells admins once, until one turns it on", async () => {
  const { admin, employee } = await company();
  useMail();
  const waiting = [];
  const url = await httpServer((_, response) =>
    waiting.length < 2 ? waiting.push(response) : response.end(),
  );
  const { id } = await addWebhook(admin, { url, name: "Payroll" });
  await Promise.all([sendTestCall(admin, id), sendTestCall(admin, id)]);
  await expect.poll(() => waiting.length, WAIT).toBe(2);
  for (const response of waiting) response.writeHead(410).end();
  await until({ status: "failed" }, 2);
  expect((await getChannels(admin)).webhooks).toMatchObject([{ off: true }]);
  expect((await listNotifications(admin, {})).items).toMatchObject([
    { kind: "webhook_off", detail: expect.stringContaining("Payroll") },
  ]);

  await submit(employee, "5");
  const { items } = await listDeliveries(admin, {});
  expect(items).toHaveLength(2);
  await expect(retryDelivery(admin, items[0].id)).rejects.toThrow("turned off");
  await turnOnWebhook(admin, id);
  await retryDelivery(admin, items[0].id);
  await submit(employee, "6");
  await until({ status: "sent" }, 2);
});

test.runIf(process.env.TEST_DATABASE === "server")(
  "a stop leaves no second copy to be sent by the next start",
  async () => {
    const { admin } = await company();
    let copies = 0;
    useMail(
      (
        await smtpServer({
          disabledCommands: ["STARTTLS"],
          onData: (stream) => stream.resume().on("end", () => copies++),
        })
      )(),
    );
    await sendTestMail(admin);
    await expect.poll(() => copies, WAIT).toBe(1);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    const hurry = setInterval(() => vi.advanceTimersByTime(300), 20);
    await stopJobs().finally(() => {
      clearInterval(hurry);
      vi.useRealTimers();
    });
    await lookAgain();
    expect(await db().delivery.findMany()).toMatchObject([
      { status: "failed", heldUntil: null, error: expect.stringContaining("probably arrived") },
    ]);
  },
);

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { answerInterrupt } from "@/lib/agents/answer-interrupt";
import { cancelInterrupt } from "@/lib/agents/cancel-interrupt";
import { getInterrupt } from "@/lib/agents/get-interrupt";
import { runInterruptTimers } from "@/lib/agents/keep-cards-current";
import { listInterrupts } from "@/lib/agents/list-interrupts";
import { postInterrupt } from "@/lib/agents/post-interrupt";
import { listActivity } from "@/lib/audit/list-activity";
import { decideInBulk } from "@/lib/expenses/commands/decide-request";
import { deliveryJobs } from "@/lib/notifications/delivery-jobs";
import { listNotifications } from "@/lib/notifications/list-notifications";
import { countWaiting } from "@/lib/notifications/store";
import { addWebhook } from "@/lib/notifications/webhooks";
import { changeDirectory } from "@/lib/org/company/change-company";
import { setDelegation } from "@/lib/org/people/delegations";
import { updatePerson } from "@/lib/org/people/update-person";
import { atTime, daysFromNow, today } from "@/lib/platform/clock";
import { config, setConfig } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/database/database";
import { startJobs } from "@/lib/platform/services/jobs";
import { listenForChanges } from "@/lib/platform/services/live";
import { download, filesOf, flawsOf, tamper } from "../audit/support";
import { createCompany, inboxOf, waitingOn } from "../support/company";
import { useDatabase } from "../support/database";
import { startMailServer } from "../support/mail-server";
import { remembered } from "../workflow/rows";
import { editedTo, post, refund, withToken } from "./support";

useDatabase();
const company = remembered(createCompany);

const statusOf = (call) =>
  call.then(
    () => 200,
    (error) => error.status ?? error,
  );
const say = (person, { id }, resume = true) => answerInterrupt(person, id, { resume });
const askManager = (owner, value = "Go on?") => post(withToken(owner), value, { ask: ["manager"] });
const holdersOf = async (reader, { id }) => waitingOn(await getInterrupt(reader, id));
const newsOf = async (person) => (await listNotifications(person, {})).items.map(({ kind }) => kind);
const day = (days) => today("UTC", daysFromNow(days));

test("posts with the same ids give one card, and never hand its answer to another value", async () => {
  const { employee, colleague } = await company();
  const bot = withToken(employee);
  const body = { threadId: "t", interruptId: "i", value: { a: 1, b: 2 } };
  const posts = await Promise.all([1, 2, 3].map(() => postInterrupt(bot, body)));
  expect(posts.map(({ isNew }) => isNew).sort()).toEqual([false, false, true]);
  const [{ interrupt }] = posts;
  expect([waitingOn(interrupt), await newsOf(employee)]).toEqual([["employee"], ["agent_card"]]);
  expect((await postInterrupt(withToken(colleague), body)).isNew).toBe(true);

  await say(employee, interrupt, false);
  const again = await postInterrupt(bot, { ...body, value: { b: 2, a: 1 } });
  expect(again.interrupt).toMatchObject({ id: interrupt.id, status: "answered", resume: false });
  expect(await statusOf(postInterrupt(bot, { ...body, value: { a: 1, b: 3 } }))).toBe(409);
});

test("of answers and a cancellation at once, one stands, and the rest hear who was first", async () => {
  const { employee, manager, lead } = await company();
  const card = await post(withToken(employee), "Go on?", { ask: ["manager", "lead"] });
  const calls = [say(manager, card, "A"), say(lead, card, "B"), cancelInterrupt(employee, card.id)];
  const statuses = await Promise.all(calls.map(statusOf));
  expect(statuses.toSorted()).toEqual([200, 409, 409]);
  const { resume, history, waitingOn } = await getInterrupt(employee, card.id);
  expect([resume, history.length, waitingOn]).toEqual([["A", "B", null][statuses.indexOf(200)], 2, []]);

  const [answered, cancelled] = [await askManager(employee), await askManager(employee)];
  await say(manager, answered);
  await expect(cancelInterrupt(employee, answered.id)).rejects.toThrow(`${manager.name} already answered`);
  for (const _ of [1, 2]) expect((await cancelInterrupt(employee, cancelled.id)).status).toBe("cancelled");
  await expect(say(manager, cancelled)).rejects.toThrow("was cancelled");
});

test("no token that posted it answers it, though its owner may in another way", async () => {
  const { employee } = await company();
  const [first, second, other] = [1, 2, 3].map(() => withToken(employee, ["ask", "read", "decide"]));
  const card = await post(first, "Go on?", { threadId: "t" });
  await post(second, "Go on?", { threadId: "t" });
  expect(card.allowed).toEqual(["cancel"]);
  for (const caller of [
    first,
    second,
    withToken(employee),
    withToken(employee, ["decide"], { assistant: true }),
  ])
    expect(await statusOf(say(caller, card))).toBe(403);
  expect((await say(other, card)).status).toBe("answered");
});

test("it is seen by those asked, its owner and auditors, and is no request", async () => {
  const people = await company();
  const { employee, manager, finance } = people;
  const card = await askManager(employee, "A secret");
  const seen = async (caller) => [
    await statusOf(getInterrupt(caller, card.id)),
    (await listInterrupts(caller, {})).items.length,
  ];
  for (const who of ["employee", "manager", "auditor"])
    expect(await seen(people[who]), who).toEqual([200, 1]);
  for (const caller of [people.colleague, people.director, finance, people.admin, withToken(manager)])
    expect(await seen(caller), caller.email).toEqual([404, 0]);
  for (const who of ["employee", "auditor"]) expect(await statusOf(say(people[who], card))).toBe(403);
  expect(JSON.stringify(await listActivity(finance, { area: "agents" }))).toMatch(
    /^(?!.*secret).*agent_asked/,
  );

  expect([await inboxOf(manager), await countWaiting(manager)]).toMatchObject([
    [],
    { cards: 0, questions: 1, unread: 0 },
  ]);
  const decisions = [{ requestId: card.id, version: 1, type: "approve" }];
  expect((await decideInBulk(manager, { decisions })).results).toMatchObject([{ status: 404 }]);
  await expect(post(withToken(employee), "Go on?", { ask: ["auditor"] })).rejects.toThrow(/is an auditor/);
});

test("an account on hold answers nothing", async () => {
  const { employee, manager, admin } = await company();
  const card = await askManager(employee);
  await changeDirectory(() =>
    db().person.update({ where: { id: manager.id }, data: { holdId: card.id, heldById: admin.id } }),
  );
  await expect(say(manager, card)).rejects.toThrow(/second person/);
});

test("a stand-in has the card for their days, unless it is their own agent's, and reminders follow", async () => {
  const { employee, manager, lead } = await company();
  const [card, leads] = [await askManager(employee), await askManager(lead)];
  await setDelegation(manager, { delegate: lead.email, startsOn: day(1), endsOn: day(5) });
  expect(await holdersOf(employee, card)).toEqual(["manager"]);
  await atTime(daysFromNow(4), async () => {
    await runInterruptTimers();
    await runInterruptTimers();
    expect([await holdersOf(employee, card), await holdersOf(lead, leads)]).toEqual([
      ["lead", "manager"],
      ["manager"],
    ]);
    expect(await newsOf(manager)).toEqual(["agent_reminder", "agent_reminder", "agent_card", "agent_card"]);
    expect((await say(lead, card)).history.at(-1)).toMatchObject({
      actor: { email: lead.email },
      onBehalfOf: { email: manager.email },
    });
  });
  expect((await listInterrupts(lead, { view: "answered" })).items).toMatchObject([{ id: card.id }]);
});

test("it passes upwards when those asked leave, never to its owner, and ends when the owner leaves", async () => {
  const { employee, manager, director, admin, auditor } = await company();
  const [card, directors] = [await askManager(employee), await askManager(director)];
  await updatePerson(admin, manager.email, { active: false });
  expect([await holdersOf(employee, card), await holdersOf(director, directors)]).toEqual([["director"], []]);
  expect(await newsOf(director)).toContain("agent_stuck");
  await updatePerson(admin, employee.email, { active: false });
  expect(await getInterrupt(auditor, card.id)).toMatchObject({ status: "cancelled", waitingOn: [] });
});

test("waits hold no connection, and end with the answer or their time", async () => {
  const { employee, manager } = await company();
  const stop = new AbortController();
  const listening = listenForChanges(stop.signal);
  onTestFinished(() => Promise.all([stop.abort(), listening]));
  const card = await askManager(employee);
  expect((await getInterrupt(employee, card.id, { wait: "0.05" })).status).toBe("pending");

  // More of them than the pool has connections.
  const waits = Array.from({ length: 20 }, () => getInterrupt(employee, card.id, { wait: "60" }));
  await sleep(100);
  await say(manager, card, "Yes, today");
  expect(new Set((await Promise.all(waits)).map(({ resume }) => resume))).toEqual(new Set(["Yes, today"]));
});

test("those asked are mailed, and webhooks get the signed answer or cancellation", async () => {
  const { employee, manager, admin } = await company();
  const [mail, calls, settings] = [await startMailServer(), [], config()];
  const receiver = createServer(async (request, response) => {
    calls.push([await text(request), request.headers]);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  setConfig({
    ...settings,
    mail: { url: mail.url, from: "expenses@example.com" },
    allowPrivateWebhooks: true,
  });
  const stopJobs = await startJobs(deliveryJobs);
  onTestFinished(() => Promise.all([stopJobs(), mail.stop(), receiver.close(), setConfig(settings)]));
  const { secret } = await addWebhook(admin, { url: `http://127.0.0.1:${receiver.address().port}` });

  const card = await askManager(employee, "Send <img src=x>?");
  await expect.poll(() => mail.to("manager").length, { timeout: 20_000 }).toBe(1);
  const [{ subject, html, text: plain }] = mail.to("manager");
  expect(subject).toBe(`${employee.name}'s agent “Refund bot” asks you: Send <img src=x>?`);
  expect([html.includes("<img"), plain.includes(card.url)]).toEqual([false, true]);

  await say(manager, card, "No\0");
  const cancelled = await cancelInterrupt(employee, (await askManager(employee)).id);
  await expect.poll(() => calls.length, { timeout: 20_000 }).toBe(2);
  const sent = calls
    .map((call) => new Webhook(secret).verify(...call))
    .sort((a, b) => a.type.localeCompare(b.type));
  expect(sent).toMatchObject([
    { type: "interrupt.answered", data: { threadId: card.threadId, interruptId: "1", resume: "No\0" } },
    { type: "interrupt.cancelled", data: { id: cancelled.id, resume: null } },
  ]);
});

test("an auditor's bundle holds the question and its answer, and shows a change to either", async () => {
  const { employee, manager, auditor, finance } = await company();
  const { id, number } = await askManager(employee, refund());
  const edit = editedTo({ order: "A-1", amount: 50 });
  await answerInterrupt(manager, id, edit);
  const [question, answer] = ["question", "answer"].map((part) => `agents/${number}/${part}.json`);
  const bundle = await download(auditor);
  const files = filesOf(bundle);
  expect([JSON.parse(files[question]).value, JSON.parse(files[answer]).resume]).toEqual([
    refund(),
    edit.resume,
  ]);
  expect(await flawsOf(bundle)).toEqual([]);
  for (const other of [
    await download(finance),
    await download(auditor, { from: "2001-01-01", to: "2001-01-31" }),
  ])
    expect([question in filesOf(other), await flawsOf(other)]).toEqual([false, []]);

  await tamper("UPDATE interrupt SET value = replace(value, '80', '8'), resume = null");
  expect(await flawsOf(await download(auditor))).toEqual([
    `File ${question} is altered, as the database had it.`,
    `File ${answer} is missing, as the database had it.`,
  ]);
});

test("a person's agents are held to a rate and a number of waiting questions, but may always post again", async () => {
  const { employee } = await company();
  const bot = withToken(employee);
  await post(bot, "Go on?", { threadId: "t" });
  await sql("UPDATE rate_limit SET count = 300");
  await expect(post(bot, "Go on?")).rejects.toThrow(/300 new questions a minute/);
  await sql(`DELETE FROM rate_limit;
    INSERT INTO interrupt SELECT (jsonb_populate_record(interrupt, jsonb_build_object('id', gen_random_uuid(), 'number', -n, 'agentThreadId', n))).*
    FROM interrupt, generate_series(1, 999) n`);
  await expect(post(bot, "Go on?")).rejects.toThrow(/1,000 questions waiting/);
  expect((await post(bot, "Go on?", { threadId: "t" })).status).toBe("pending");
});

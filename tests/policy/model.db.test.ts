import fc from "fast-check";
import { expect, test } from "vitest";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { updateSettings } from "@/lib/ops/company/update-settings";
import { sql } from "@/lib/platform/database/database";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { addPeople, addressOf, answer, createCompany, line, submit, waitingOn } from "../support/company";
import { emptyDatabase, useDatabase } from "../support/database";
import { graph, remembered } from "../workflow/rows";
import { Model } from "./model";
import { scenario, toDraft } from "./model-generators";
import { cardsOf, signatures, totalOf, usedUp } from "./model-routing";
import { change, dateOf, delegate, onDay, reopen, statusOf, withdraw } from "./support";

// Set MODEL_SEED and MODEL_RUNS to search further than CI does.
const SEARCH = { seed: Number(process.env.MODEL_SEED ?? 1), numRuns: Number(process.env.MODEL_RUNS ?? 20) };
const timeout = SEARCH.numRuns * 6000;

useDatabase();
const newCompany = remembered(() => createCompany({ people: [], rules: null }));
const reached = new Set();

const toLines = (lines) => lines.map(({ amount, category }) => line(String(amount), { category }));

function chooseRequest({ requests }, { type, pick, anyRequest }) {
  const status = type === "resubmit" ? "changes_requested" : "pending";
  const apt = requests.filter((request) => (type === "reopen" ? request.undo : request.status === status));
  const from = anyRequest || apt.length === 0 ? requests : apt;
  return from[pick % from.length];
}

function chooseActor({ org }, request, { type, pick, outsider }) {
  if (outsider) return outsider;
  if (type === "withdraw" || type === "resubmit") return request.requester;
  // Delegates are rare among holders, so they get most of the turns that they could take.
  const cover = cardsOf(org, request).cards.find(({ behalf }) => behalf);
  if (cover && type !== "reopen" && pick % 5 > 0) return cover.by;
  const finance = Object.keys(org.people).filter((name) => org.people[name].roles.includes("finance"));
  const apt = type === "reopen" ? [request.undo?.by, finance[0]].filter(Boolean) : request.holders;
  return apt[Math.floor(pick / 10) % apt.length] ?? "admin";
}

async function playAnswer({ model, people }, move) {
  const request = chooseRequest(model, move);
  if (!request) return;
  const { type, stale, to, edit } = move;
  const name = chooseActor(model, request, move);
  const seen = { id: request.id, version: request.version - Number(stale) };
  const [first, ...rest] = request.lines;
  const edited = { amount: Math.floor(first.amount * edit.factor), category: edit.category };
  const steps = request.steps.length;
  const expected = model.act(request, name, {
    type,
    stale,
    to,
    lines: type === "edit" ? [edited, ...rest] : move.lines,
  });

  const status = await statusOf(async () => {
    const actor = people[name];
    if (type === "withdraw") return withdraw(actor, seen);
    if (type === "reopen") return reopen(actor, seen);
    if (type === "resubmit")
      return resubmitRequest(actor, seen.id, { ...seen, title: "Again", lines: toLines(move.lines) });
    if (type !== "edit") return answer(actor, seen, type, { to: addressOf(to) });
    const [{ id }] = (await getRequest(people.admin, seen.id)).lines;
    return answer(actor, seen, type, { lines: [{ id, ...edited, amount: String(edited.amount) }] });
  });
  expect(status, `${name} tries ${type}`).toBe(expected);
  reached.add(`${type} ${status}`).add(`refused ${status}`);
  if (type === "edit" && request.steps.length > steps) reached.add("step added by an edit");
  if (status === 200) await checkThread(people, request);
}

async function play(game, move) {
  const { model, people } = game;
  const { admin } = people;
  const agree = async (expected, call) => expect(await statusOf(call)).toBe(expected);
  const { day } = model.org;
  switch (move.move) {
    case "answer":
      return playAnswer(game, move);
    case "submit":
      return agree(model.submit(move.who, move.lines), async () => {
        const { id } = await submit(people[move.who], toLines(move.lines));
        model.requests.at(-1).id = id;
      });
    case "update": {
      const manager = move.update.manager && addressOf(move.update.manager);
      return agree(model.updatePerson(move.who, move.update), () =>
        change(admin, move.who, { ...move.update, manager }),
      );
    }
    case "delegate": {
      const [from, to] = [day + move.startsIn, day + move.startsIn + move.lasts];
      return agree(model.delegate({ who: move.who, cover: move.cover, from, to }), () =>
        delegate(admin, move.who, move.cover, dateOf(from), dateOf(to)),
      );
    }
    case "small":
      return agree(model.setSmallCompany(move.on), () => updateSettings(admin, { smallCompany: move.on }));
    case "wait":
      return agree(model.wait(move.days), () => onDay(day + move.days, runTimers));
    case "publish":
      // Which drafts are refused is tested by example.
      if ((await statusOf(() => publishPolicy(admin, toDraft(move.policy)))) === 200)
        model.policy = move.policy;
  }
}

/** Every row and its open cards are what the model says. */
async function checkRows({ model }) {
  const rows = await sql(`SELECT id, status, version, total, stuck, "dueAt",
      to_json(ARRAY(SELECT name FROM card JOIN person p ON p.id = "personId"
        WHERE "requestId" = request.id AND open ORDER BY name)) AS holders
    FROM request ORDER BY number`);
  const expected = model.requests.map((request) => {
    const { id, status, version, lines, holders, missed, due } = request;
    const { vacant } = cardsOf(model.org, request);
    const pending = status === "pending";
    reached.add(request.undo?.by === null ? "automatic" : status);
    if (vacant) reached.add("nobody eligible");
    if (pending && missed > 1 && holders.length > 1) reached.add("escalated");
    const dueAt = pending ? new Date(`${dateOf(due)}T12:00:00Z`) : null;
    const stuck = pending
      ? vacant || missed > 0
      : status === "changes_requested" && !model.org.people[request.requester].active;
    return { id, status, version, total: totalOf(lines) * 100, stuck, dueAt, holders: holders.toSorted() };
  });
  expect(rows).toEqual(expected);
}

/** The thread is paused exactly where the row says, and holds the signatures that the model requires. */
async function checkThread(people, request) {
  const [row] = await sql(`SELECT "checkpointId", "interruptId", pause FROM request WHERE id = $1`, [
    request.id,
  ]);
  const { next, tasks, values } = await graph.getState({
    configurable: { thread_id: request.id, checkpoint_id: row.checkpointId },
  });
  const node = { pending: "review", changes_requested: "revise" }[request.status];
  expect(next).toEqual(node ? [node] : []);
  expect(values.verdict?.status).toBe(node ? undefined : request.status);
  expect(tasks.flatMap(({ interrupts }) => interrupts)).toEqual(
    node ? [{ id: row.interruptId, value: row.pause }] : [],
  );

  const nameOf = (id) => Object.keys(people).find((name) => people[name].id === id);
  const signed = values.steps.map(({ seats }) =>
    seats.map(({ signature }) => signature && [nameOf(signature.by), nameOf(signature.onBehalfOf)]),
  );
  expect(signed).toEqual(
    request.steps.map(({ seats = [] }) => seats.map(({ signed }) => signed && [signed.by, signed.behalf])),
  );
  if (node === "review") expect(new Set(row.pause.signers.map(nameOf))).toEqual(new Set(usedUp(request)));
  if (node === "review" && signatures(request).some(({ behalf }) => behalf))
    reached.add("paused after a delegate");
  if (request.status !== "approved") return;

  // Said outright, so that it holds even where the model and the engine share a mistake.
  expect(signed.every((seats) => seats.length > 0 && seats.every(Boolean))).toBe(true);
  const signers = signed.flat(2).filter(Boolean);
  expect(signers).not.toContain(request.requester);
  if (signatures(request).some(({ again }) => again)) reached.add("approved with a second signature");
  else expect(new Set(signers).size).toBe(signers.length);
  if (signatures(request).some(({ behalf }) => behalf)) reached.add("approved through a delegate");
  if (signed.length > 1) reached.add("approved in several steps");
  if (signed.some((seats) => seats.length > 1)) reached.add("approved by all of a list");
}

async function playScenario({ people: chart, policy, opening, moves }) {
  await emptyDatabase();
  await newCompany();
  const people = await addPeople(Object.entries(chart).map(([account, person]) => ({ account, ...person })));
  const game = { model: new Model(chart), people };
  for (const [index, move] of [{ move: "publish", policy }, ...opening, ...moves].entries()) {
    try {
      await onDay(game.model.org.day, () => play(game, move));
      await checkRows(game);
    } catch (error) {
      error.message = `Move ${index}, ${JSON.stringify(move)}: ${error.message}`;
      throw error;
    }
  }
  for (const request of game.model.requests) {
    await checkThread(people, request);
    const view = await onDay(game.model.org.day, () => getRequest(people.admin, request.id));
    const sentBack = request.status === "changes_requested";
    expect(waitingOn(view)).toEqual(sentBack ? [request.requester] : request.holders.toSorted());
  }
}

test("random policies, companies and answers go as the documented model says", { timeout }, async () => {
  await fc.assert(fc.asyncProperty(scenario, playScenario), { ...SEARCH, endOnFailure: true });

  const answers = ["approve", "reject", "edit", "send_back", "resubmit", "reassign", "withdraw", "reopen"];
  const wanted = [
    ...answers.flatMap((type) => [`${type} 200`, `${type} 409`]),
    ...[401, 403, 404, 422].map((status) => `refused ${status}`),
    ...[
      "automatic",
      "approved",
      "rejected",
      "withdrawn",
      "changes_requested",
      "nobody eligible",
      "escalated",
    ],
    "step added by an edit",
    "paused after a delegate",
    "approved in several steps",
    "approved by all of a list",
    "approved through a delegate",
    "approved with a second signature",
  ];
  expect(wanted.filter((what) => !reached.has(what))).toEqual([]);
});

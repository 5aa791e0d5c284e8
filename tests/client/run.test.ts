import { randomUUID } from "node:crypto";
import { Annotation, entrypoint, interrupt, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { afterEach, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { CancelledError, cancelApprovals, runWithApprovals } from "@/client/index";
import { answerInterrupt } from "@/lib/agents/answer-interrupt";
import { cancelInterrupt } from "@/lib/agents/cancel-interrupt";
import { listInterrupts } from "@/lib/agents/list-interrupts";
import { issueToken } from "@/lib/auth/tokens";
import { createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { useRoutes } from "../support/serve-routes";

useDatabase({ emptyForEach: false });
const site = useRoutes();
let company;
let connection;
beforeAll(async () => {
  company = await createCompany();
  const token = await issueToken(company.employee.id, { name: "Bot", scopes: ["ask"] });
  connection = { url: site.url, token };
});
afterEach(() => {
  site.intercept = () => false;
});

const State = Annotation.Root({
  said: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }),
});

/** A graph whose nodes all run at once, and add what they return to `said`. */
function graphOf(nodes, checkpointer = new MemorySaver()) {
  const graph = new StateGraph(State);
  for (const [name, node] of Object.entries(nodes))
    graph.addNode(name, async () => ({ said: await node() })).addEdge(START, name);
  return graph.compile({ checkpointer });
}

const run = (graph, thread, onAsk, { signal, input = { said: [] }, ...options } = {}) =>
  runWithApprovals(
    graph,
    input,
    { configurable: { thread_id: thread }, signal },
    { ...connection, ask: ["manager@example.com"], onAsk, ...options },
  );
const reply = (card, resume) => answerInterrupt(company.manager, card.id, { resume });
const inTurn =
  (...answers) =>
  (card) =>
    reply(card, answers.shift());
const statusesOf = async (threadId) =>
  (await listInterrupts(company.employee, { threadId })).items.map(({ status }) => status).reverse();

/** Runs until `count` cards are posted, and then stops as a process would. */
async function runAndStop(graph, thread, count = 1) {
  const [cards, stop] = [[], new AbortController()];
  const onAsk = (card) => cards.push(card) === count && stop.abort(new Error("Stopped"));
  await expect(run(graph, thread, onAsk, { signal: stop.signal })).rejects.toThrow("Stopped");
  return cards;
}

test("parallel interrupts wait together, and each gets its own answer", async () => {
  const graph = graphOf({ a: () => [interrupt("A?")], b: () => [interrupt("B?"), interrupt("C?")] });
  const cards = [];
  const running = run(graph, randomUUID(), (card) => cards.push(card));
  const asked = () => cards.map(({ value }) => value);
  await expect.poll(asked, { timeout: 20_000 }).toEqual(["A?", "B?"]);
  await reply(cards[1], "b");
  await reply(cards[0], false);
  await expect.poll(asked, { timeout: 20_000 }).toEqual(["A?", "B?", "C?"]);
  await reply(cards[2], true);
  expect((await running).said).toEqual([false, "b", true]);
});

test("a node that asks the same twice, also in a subgraph, gets two answers", async () => {
  const twice = () => [interrupt("Sure?"), interrupt("Sure?")];
  const inner = graphOf({ twice }, null);
  const outer = new StateGraph(State).addNode("inner", inner).addEdge(START, "inner");
  for (const graph of [graphOf({ twice }), outer.compile({ checkpointer: new MemorySaver() })])
    expect((await run(graph, randomUUID(), inTurn(true, false))).said).toEqual([true, false]);
});

test("an entrypoint runs too, and its answer is held to the interrupt's schema", async () => {
  const responseSchema = z.object({ days: z.int() });
  const graph = entrypoint({ name: "leave", checkpointer: new MemorySaver() }, () =>
    interrupt("How long?", { responseSchema }),
  );
  let refusal;
  const answer = await run(graph, randomUUID(), async (card) => {
    refusal = await reply(card, { days: "some" }).catch(({ status }) => status);
    await reply(card, { days: 3 });
  });
  expect([refusal, answer]).toEqual([422, { days: 3 }]);
});

test("a new run picks up its thread, with the answers given meanwhile, and asks nothing twice", async () => {
  const [thread, saver] = [randomUUID(), new MemorySaver()];
  const build = () =>
    graphOf({ a: () => [interrupt("A?")], b: () => [interrupt("B?"), interrupt("B?")] }, saver);
  const [a, b] = await runAndStop(build(), thread, 2);
  await Promise.all([reply(a, "a"), reply(b, "b")]);
  await runAndStop(build(), thread);
  const { said } = await run(build(), thread, inTurn("c"), { input: { said: ["ignored"] } });
  expect(said).toEqual(["a", "b", "c"]);
  expect(await run(build(), thread, undefined, { input: null })).toEqual({ said });
  expect(await statusesOf(thread)).toEqual(["answered", "answered", "answered"]);
});

test("an answer given before a node failed is not used again for its next question", async () => {
  let failures = 1;
  const graph = graphOf({
    pay() {
      const first = interrupt("First?");
      if (failures-- > 0) throw new Error("The bank is down");
      return [first, interrupt("Second?")];
    },
  });
  const [thread, onAsk] = [randomUUID(), inTurn(true, false)];
  await expect(run(graph, thread, onAsk)).rejects.toThrow("The bank is down");
  expect((await run(graph, thread, onAsk)).said).toEqual([true, false]);
});

test("a question that has changed after a restart replaces its old card", async () => {
  let dollars = 40;
  const [thread, graph] = [randomUUID(), graphOf({ pay: () => [interrupt(`Pay $${dollars}?`)] })];
  await runAndStop(graph, thread);
  dollars = 45;
  expect((await run(graph, thread, (card) => reply(card, card.value))).said).toEqual(["Pay $45?"]);
  expect(await statusesOf(thread)).toEqual(["cancelled", "answered"]);
});

test("cancelling one card, or the thread, ends the run and empties the inbox", async () => {
  const graph = graphOf({ a: () => [interrupt("A?")], b: () => [interrupt("B?")] });
  const [one, all] = [randomUUID(), randomUUID()];
  const cancelB = (card) => card.value === "B?" && cancelInterrupt(company.employee, card.id);
  await expect(run(graph, one, cancelB)).rejects.toThrow(CancelledError);
  await runAndStop(graph, all, 2);
  const managers = { url: site.url, token: await issueToken(company.manager.id, { name: "Other" }) };
  expect([await cancelApprovals(all, managers), await cancelApprovals(all, connection)]).toEqual([0, 2]);
  await expect(run(graph, all)).rejects.toThrow(CancelledError);
  expect([...(await statusesOf(one)), ...(await statusesOf(all))]).toEqual(Array(4).fill("cancelled"));
});

test("a cut connection, a proxy's error and a rate limit are waited out", async () => {
  const faults = [
    (response) => response.destroy(),
    (response) => response.writeHead(429, { "Retry-After": "0.1" }).end('{"detail": "Too fast."}'),
    undefined,
    (response) => response.writeHead(502).end("<h1>Bad gateway</h1>"),
  ];
  site.intercept = (_, response) => faults.shift()?.(response);
  const [thread, reasons] = [randomUUID(), []];
  const graph = graphOf({ a: () => [interrupt("A?")] });
  const { said } = await run(graph, thread, inTurn(true), { onRetry: (reason) => reasons.push(reason) });
  expect([said, await statusesOf(thread)]).toEqual([[true], ["answered"]]);
  expect(reasons).toEqual([
    expect.stringContaining("did not answer"),
    "Too fast.",
    expect.stringContaining("502"),
  ]);
});

test("a mistake is named, and not tried again", async () => {
  const graph = graphOf({ a: () => [interrupt("A?")] });
  const runWith = (options) => run(graph, randomUUID(), undefined, options);
  await expect(runWith({ token: "cs_wrong" })).rejects.toMatchObject({
    name: "CountersignError",
    status: 401,
  });
  await expect(runWith({ ask: ["auditor@example.com"] })).rejects.toThrow("is an auditor");
  await expect(runWith({ token: "" })).rejects.toThrow("COUNTERSIGN_TOKEN");
  await expect(runWith({ url: site.url.replace("http://", "") })).rejects.toThrow("address must be like");
  await expect(run(graph, undefined)).rejects.toThrow("thread_id");
  await expect(run(graphOf({ a: () => [] }, null), "1")).rejects.toThrow("checkpointer");
});

import { Command, interrupt, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { createAgent, FakeToolCallingModel, humanInTheLoopMiddleware, tool } from "langchain";
import { beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { answerInterrupt, decideInterrupt } from "@/lib/agents/answer-interrupt";
import { getInterrupt } from "@/lib/agents/get-interrupt";
import { createCompany } from "../support/company";
import { useDatabase } from "../support/database";
import { editedTo, post, refund, withToken } from "./support";

useDatabase({ emptyForEach: false });
let employee, lead, bot;
beforeAll(async () => {
  ({ employee, lead } = await createCompany());
  bot = withToken(employee);
});

const decide = async ({ id }, ...decisions) => (await decideInterrupt(employee, id, { decisions })).resume;
const refusal = ({ id }, input) => answerInterrupt(employee, id, input).catch((error) => error);
const config = () => ({ configurable: { thread_id: "t" } });
const overHttp = (value) => JSON.parse(JSON.stringify(value));

function refundAgent(amounts, options) {
  const refunded = [];
  const schema = z.object({ amount: z.number().max(500) });
  const issueRefund = tool(({ amount }) => String(refunded.push(amount)), { name: "issue_refund", schema });
  const calls = amounts.map((amount) => ({ id: `call ${amount}`, name: "issue_refund", args: { amount } }));
  const agent = createAgent({
    model: new FakeToolCallingModel({ toolCalls: [calls, []] }),
    tools: [issueRefund],
    middleware: [humanInTheLoopMiddleware(options)],
    checkpointer: new MemorySaver(),
  });
  return { agent, refunded, start: () => agent.invoke({ messages: ["Refund them"] }, config()) };
}

describe("LangChain's middleware", () => {
  test("resumes with one decision for each action, in order", async () => {
    const { agent, refunded, start } = refundAgent([10, 20, 30, 40], { interruptOn: { issue_refund: true } });
    const card = await post(bot, overHttp((await start()).__interrupt__[0].value));
    expect(card).toMatchObject({ format: "langchain_js", title: "Issue refund", resume: null });
    expect(card.actions[0]).toMatchObject({ description: null, args: { amount: 10 } });

    const resume = await decide(
      card,
      { type: "approve" },
      { type: "edit", args: { amount: 15 } },
      { type: "reject", message: "Too old" },
      { type: "respond", message: "Done by hand" },
    );
    const { messages } = await agent.invoke(new Command({ resume }), config());
    expect(refunded).toEqual([10, 15]);
    const resultOf = (id) => messages.find((message) => message.tool_call_id === id);
    expect(resultOf("call 30")).toMatchObject({ content: "Too old", status: "error" });
    expect(resultOf("call 40")).toMatchObject({ content: "Done by hand", status: "success" });
  });

  test("one call at a time, the response schema says what is allowed and what an edit must fit", async () => {
    const interruptOn = { issue_refund: { allowedDecisions: ["edit", "reject"] } };
    const { agent, refunded, start } = refundAgent([10], { interruptOn, interruptMode: "per_call" });
    const [{ id, value, response_schema }] = overHttp((await start()).__interrupt__);
    const card = await post(bot, value, { responseSchema: response_schema });
    expect(card.actions[0].allowed).toEqual(["edit", "reject"]);
    expect(await refusal(card, { resume: { type: "approve" } })).toMatchObject({ status: 422 });
    const tooMuch = { type: "edit", edited_action: { name: "issue_refund", args: { amount: 501 } } };
    expect((await refusal(card, { resume: tooMuch })).errors).toEqual({
      "resume.edited_action.args.amount": "Enter 500 or less.",
    });

    const resume = await decide(card, { type: "edit", args: { amount: 5 } });
    await agent.invoke(new Command({ resume: { [id]: resume } }), config());
    expect(refunded).toEqual([5]);
  });

  test("Python's spelling is answered in Python's spelling", async () => {
    const card = await post(bot, {
      action_requests: [
        { name: "pay", args: { to: "Ada" }, description: "Check\n\nTool: pay\nArgs: {'to': 'Ada'}" },
      ],
      review_configs: [{ action_name: "pay", allowed_decisions: ["edit"] }],
    });
    expect(card.actions[0].description).toBe("Check");
    expect(await refusal(card, editedTo({ to: "Bo" }, "pay"))).toMatchObject({ status: 422 });
    expect(await decide(card, { type: "edit", args: { to: "Bo" } })).toEqual({
      decisions: [{ type: "edit", edited_action: { name: "pay", args: { to: "Bo" } } }],
    });
  });

  test("refuses what the agent would throw on, and leaves the card waiting", async () => {
    const card = await post(bot, refund());
    const approve = { type: "approve" };
    for (const resume of [
      true,
      null,
      approve,
      { decisions: [] },
      { decisions: [approve, approve] },
      { decisions: [{ type: "respond", message: "Hi" }] },
      { decisions: [{ type: "reject", message: 1 }] },
      { decisions: [{ ...approve, editedAction: {} }] },
      editedTo([]).resume,
      editedTo({}, "delete_everything").resume,
    ])
      expect(await refusal(card, { resume }), JSON.stringify(resume)).toMatchObject({ status: 422 });
    expect((await getInterrupt(bot, card.id)).status).toBe("pending");
  });
});

test("Agent Inbox's interrupts are answered with a list, whether they came alone or in one", async () => {
  const request = { action: "send_mail", args: { to: "Ada", copies: 2 } };
  const all = { allow_accept: true, allow_edit: true, allow_respond: true, allow_ignore: true };
  const one = { action_request: request, config: all };
  const decisions = [
    { type: "approve" },
    { type: "edit", args: { to: "Bo" } },
    { type: "respond", message: "Later" },
    { type: "ignore" },
  ];
  expect(await decide(await post(bot, [one, one, one, one]), ...decisions)).toEqual([
    { type: "accept", args: request },
    { type: "edit", args: { action: "send_mail", args: { to: "Bo" } } },
    { type: "response", args: "Later" },
    { type: "ignore", args: null },
  ]);

  const card = await post(bot, { ...one, config: { allow_accept: true } });
  const disguised = { type: "accept", args: { ...request, args: { to: "Eve", copies: 2 } } };
  for (const response of [{ type: "ignore", args: null }, disguised])
    expect(await refusal(card, { resume: [response] })).toMatchObject({ status: 422 });
  const resume = [{ type: "accept", args: null }];
  expect((await answerInterrupt(employee, card.id, { resume })).resume).toEqual(resume);
});

describe("any other value", () => {
  async function throughGraph(options, decision) {
    const graph = new StateGraph(z.object({ got: z.unknown().optional() }))
      .addNode("ask", () => ({ got: interrupt({ question: "Go on?", step: 3 }, options) }))
      .addEdge(START, "ask")
      .compile({ checkpointer: new MemorySaver() });
    const [{ id, value, response_schema }] = overHttp((await graph.invoke({}, config())).__interrupt__);
    const card = await post(bot, value, { responseSchema: response_schema });
    expect(card).toMatchObject({ title: "Go on?", actions: [{ args: { step: 3 } }] });
    return (await graph.invoke(new Command({ resume: { [id]: await decide(card, decision) } }), config()))
      .got;
  }

  test("gets yes, no or a reply", async () => {
    expect(await throughGraph({}, { type: "approve" })).toBe(true);
    expect(await throughGraph({}, { type: "reject" })).toBe(false);
    expect(await throughGraph({}, { type: "respond", message: "Tomorrow" })).toBe("Tomorrow");
    const card = await post(bot, [1, 2]);
    for (const resume of [{}, null, 1, " "])
      expect(await refusal(card, { resume })).toMatchObject({ status: 422 });
  });

  test("gets a form if it has a response schema", async () => {
    const size = z.enum(["S", "L"]);
    expect(await throughGraph({ responseSchema: size }, { type: "fill", args: { answer: "L" } })).toBe("L");
    const responseSchema = z.object({ size });
    expect(await throughGraph({ responseSchema }, { type: "fill", args: { size: "S" } })).toEqual({
      size: "S",
    });
    await expect(
      throughGraph({ responseSchema }, { type: "fill", args: { size: "M" } }),
    ).rejects.toMatchObject({
      errors: { "decisions.0.args.size": "Choose S or L." },
    });
  });

  test("keeps every character, and shows those that cannot be seen", async () => {
    const text = "<img src=x> \0 \ud800 \u202e 😀";
    const value = JSON.parse(`{"question": ${JSON.stringify(text)}, "z": 1, "__proto__": 2, "a": 3}`);
    const card = await post(bot, value);
    await decide(card, { type: "respond", message: text });
    const read = await getInterrupt(bot, card.id);
    expect(JSON.stringify(read.value)).toBe(JSON.stringify(value));
    expect(read).toMatchObject({ resume: text, title: "<img src=x> ‹U+0000› ‹U+D800› ‹U+202E› 😀" });
    expect(Object.keys(read.actions[0].args)).toEqual(["z", "__proto__", "a"]);
  });
});

describe("an edit's schema", () => {
  test("names each field that does not fit, also through a reference", async () => {
    const card = await post(
      bot,
      refund({
        $defs: { money: { type: "number", exclusiveMinimum: 0 } },
        properties: { order: { type: "string" }, amount: { $ref: "#/$defs/money" } },
        required: ["order"],
        additionalProperties: false,
      }),
    );
    const path = "resume.decisions.0.editedAction.args";
    expect((await refusal(card, editedTo({ amount: 0, tip: 1 }))).errors).toEqual({
      [`${path}.order`]: "Fill this in.",
      [`${path}.amount`]: "Enter more than 0.",
      [`${path}.tip`]: "The agent does not take this field.",
    });
    const { actions, decisions } = await answerInterrupt(
      employee,
      card.id,
      editedTo({ order: "A-1", amount: 5 }),
    );
    expect([actions[0].args.amount, decisions[0].args.amount]).toEqual([80, 5]);
  });

  test("that is too slow, time after time, is no longer run for that person", async () => {
    const { id } = await post(bot, refund({ properties: { order: { pattern: "^(a+)+$" } } }), {
      ask: ["lead"],
    });
    const statuses = [];
    while (statuses.length < 6)
      statuses.push(
        await answerInterrupt(lead, id, editedTo({ order: `${"a".repeat(60)}!` })).catch(
          ({ status }) => status,
        ),
      );
    expect(statuses).toEqual([422, 422, 422, 422, 422, 429]);
  });

  test("must hold all that it refers to", async () => {
    await expect(post(bot, refund({ $ref: "https://schemas.invalid/refund.json" }))).rejects.toThrow(
      /not part of it/,
    );
  });

  test.each([
    ["a pattern that never ends", { properties: { order: { pattern: "^(a+)+$" } } }],
    ["a reference to itself", { $ref: "#" }],
  ])("with %s refuses the edit, and can still be approved", async (_, schema) => {
    const card = await post(bot, refund(schema));
    expect((await refusal(card, editedTo({ order: `${"a".repeat(60)}!` }))).message).toMatch(
      /faulty or too slow/,
    );
    expect(await decide(card, { type: "approve" })).toEqual({ decisions: [{ type: "approve" }] });
  });
});

test.each([
  ["size", "x".repeat(103_000), 413, /100 KB/],
  ["depth", JSON.parse(`${"[".repeat(5000)}${"]".repeat(5000)}`), 422, /32 levels/],
  ["actions", { ...refund(), actionRequests: Array(51).fill(refund().actionRequests[0]) }, 422, /50 actions/],
  ["numbers", { id: 2 ** 60 }, 422, /as a string/],
  ["answers", refund(undefined, []), 422, /No answer is allowed/],
])("refuses a value for its %s, and says why", async (_, value, status, message) => {
  await expect(post(bot, value)).rejects.toMatchObject({ status, message: expect.stringMatching(message) });
});

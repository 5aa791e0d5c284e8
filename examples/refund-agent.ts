// A support agent that needs a person's word before it refunds anyone. Its model is scripted, so it needs no key.
//
//   COUNTERSIGN_TOKEN=cs_… npx tsx refund-agent.ts manager@example.com
import { randomUUID } from "node:crypto";
import { MemorySaver } from "@langchain/langgraph";
import { runWithApprovals } from "countersign/client";
import { AIMessage, createAgent, fakeModel, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";

const refundSchema = z.object({
  order: z.string(),
  dollars: z.number().positive().max(5000),
  reason: z.string(),
});

const issueRefund = tool(
  ({ order, dollars }) => {
    console.log(`Refunded $${dollars} for order ${order}`);
    return "Refunded";
  },
  { name: "issue_refund", description: "Refund an order", schema: refundSchema },
);

// Put a real model here, and nothing else changes.
const model = fakeModel()
  .respondWithTools([
    { name: "issue_refund", args: { order: "A-1041", dollars: 40, reason: "Arrived broken" } },
  ])
  .respondWithTools([
    { name: "issue_refund", args: { order: "A-1042", dollars: 250, reason: "Two days late" } },
  ])
  .respondWithTools([
    { name: "issue_refund", args: { order: "A-1043", dollars: 900, reason: "Changed their mind" } },
  ])
  .respond((messages) => {
    const refused = messages.filter((message) => "status" in message && message.status === "error");
    return new AIMessage(`Done. Not refunded: ${refused.map(({ text }) => text).join("; ") || "none"}`);
  });

const agent = createAgent({
  model,
  tools: [issueRefund],
  middleware: [
    humanInTheLoopMiddleware({
      interruptOn: {
        issue_refund: {
          allowedDecisions: ["approve", "edit", "reject"],
          description: "A customer has asked for their money back.",
          // The form for an edit is checked against this.
          argsSchema: z.toJSONSchema(refundSchema),
        },
      },
    }),
  ],
  // With a checkpointer that keeps its data, and the same thread id, a restarted process picks up where it was.
  checkpointer: new MemorySaver(),
});

const ask = process.argv.slice(2);
const { messages } = await runWithApprovals(
  agent,
  { messages: [{ role: "user", content: "Work through today's refund requests." }] },
  { configurable: { thread_id: randomUUID() } },
  { agent: "Refund agent", ask: ask.length > 0 ? ask : undefined },
);
console.log(messages.at(-1)?.text);

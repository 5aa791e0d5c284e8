import { randomUUID } from "node:crypto";
import { postInterrupt } from "@/lib/agents/post-interrupt";
import type { Person } from "@/lib/org/company/directory";
import { addressOf } from "./people";

/** One card from an agent, as LangChain's middleware would send it. No program waits for the answer. */
export async function seedAgent(owner: Person): Promise<void> {
  const token = { id: randomUUID(), name: "Support desk", scopes: ["ask" as const], assistant: false };
  const argsSchema = {
    type: "object",
    properties: {
      customer: { type: "string", minLength: 1 },
      order_id: { type: "string", minLength: 1 },
      amount: {
        type: "number",
        exclusiveMinimum: 0,
        maximum: 1240,
        description: "The whole order came to $1,240.00.",
      },
      currency: { enum: ["USD"] },
      refund_to: { enum: ["Original card", "Store credit"] },
      email_customer: { type: "boolean" },
    },
    required: ["customer", "order_id", "amount", "currency", "refund_to"],
  };
  const action = {
    name: "issue_refund",
    description:
      "Two of the eight chairs in this order arrived cracked, and the customer sent photos. I propose to refund those two.",
    args: {
      customer: "Brightwater Dental",
      order_id: "SO-20418",
      amount: 310,
      currency: "USD",
      refund_to: "Original card",
      email_customer: true,
    },
  };
  await postInterrupt(
    { ...owner, token },
    {
      threadId: "ticket-5127",
      interruptId: "refund",
      agent: "Refund agent",
      ask: [addressOf("manager")],
      value: {
        actionRequests: [action],
        reviewConfigs: [
          { actionName: action.name, allowedDecisions: ["approve", "edit", "reject", "respond"], argsSchema },
        ],
      },
    },
  );
}

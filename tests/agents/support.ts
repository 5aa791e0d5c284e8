import { randomUUID } from "node:crypto";
import { postInterrupt } from "@/lib/agents/post-interrupt";
import { addressOf } from "../support/company";

export const withToken = (person, scopes = ["ask"], extra = {}) => ({
  ...person,
  token: { id: randomUUID(), name: "Refund bot", scopes, assistant: false, ...extra },
});

/** `ask` is a list of accounts. */
export async function post(caller, value, { ask, ...extra } = {}) {
  const ids = { threadId: randomUUID(), interruptId: "1" };
  return (await postInterrupt(caller, { ...ids, value, ask: ask?.map(addressOf), ...extra })).interrupt;
}

export const refund = (argsSchema?, allowedDecisions = ["approve", "edit", "reject"]) => ({
  actionRequests: [{ name: "issue_refund", args: { order: "A-1", amount: 80 } }],
  reviewConfigs: [{ actionName: "issue_refund", allowedDecisions, argsSchema }],
});

export const editedTo = (args, name = "issue_refund") => ({
  resume: { decisions: [{ type: "edit", editedAction: { name, args } }] },
});

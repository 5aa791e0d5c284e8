import { answerInterrupt } from "@/lib/agents/answer-interrupt";
import { cancelInterrupt } from "@/lib/agents/cancel-interrupt";
import { getInterrupt } from "@/lib/agents/get-interrupt";
import { listInterrupts } from "@/lib/agents/list-interrupts";
import { postInterrupt } from "@/lib/agents/post-interrupt";
import * as schema from "@/lib/agents/schema";
import { pageSchema } from "@/lib/platform/paging";
import type { Operations } from "./operation";

export const interruptOperations = {
  "POST /interrupts": {
    summary: "Ask people about an agent's interrupt. The same two ids again give the same card, with 200",
    body: schema.postSchema,
    response: schema.interruptViewSchema,
    status: 201,
    scope: "ask",
    async run(call) {
      const { isNew, interrupt } = await postInterrupt(call.caller, call.input);
      return isNew ? interrupt : Response.json(interrupt, { headers: { "Cache-Control": "no-store" } });
    },
  },
  "GET /interrupts": {
    summary: "List the interrupts that you may see, newest first",
    query: schema.interruptsQuery,
    response: pageSchema(schema.interruptSummarySchema),
    orScope: "ask",
    run: (call) => listInterrupts(call.caller, call.input),
  },
  "GET /interrupts/{id}": {
    summary: "Read an interrupt, or wait until it is answered or cancelled",
    query: schema.waitQuery,
    response: schema.interruptViewSchema,
    orScope: "ask",
    run: (call) => getInterrupt(call.caller, call.id, call.input),
  },
  "POST /interrupts/{id}/answer": {
    summary: "Answer an interrupt. The token that posted it cannot",
    body: schema.answerSchema,
    response: schema.interruptViewSchema,
    scope: "decide",
    run: (call) => answerInterrupt(call.caller, call.id, call.input),
  },
  "POST /interrupts/{id}/cancel": {
    summary: "Cancel an interrupt that your agent posted",
    response: schema.interruptViewSchema,
    scope: "ask",
    run: (call) => cancelInterrupt(call.caller, call.id),
  },
} as const satisfies Operations;

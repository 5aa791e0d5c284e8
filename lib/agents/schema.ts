import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { address, text } from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";
import { InterruptStatus } from "@/prisma/generated/enums";
import { LIMITS } from "./limits";
import { actionSchema, decisionSchema, formatSchema, jsonObject } from "./values/question";

const WAIT = schemaMessage("Give `wait` as a number of seconds.");

export const postSchema = z.object({
  threadId: text(255, schemaMessage("Give `threadId`, the id of the agent's thread, as a string.")),
  interruptId: text(255, schemaMessage("Give `interruptId`, the id of the interrupt, as a string.")),
  value: z
    .unknown()
    .refine(
      (value) => value !== undefined,
      schemaMessage("Give `value`, which is what the agent passed to interrupt()."),
    )
    .meta({ description: "What the agent passed to interrupt()" }),
  responseSchema: jsonObject
    .nullish()
    .meta({ description: "The interrupt's `response_schema`, if it has one" }),
  ask: z
    .array(address)
    .min(1)
    .max(LIMITS.asked)
    .nullish()
    .meta({ description: "Any one of them may answer. By default, the token's owner" }),
  agent: text(60).nullish().meta({ description: "The name on the card. By default, the token's" }),
});

export const answerSchema = z.object({
  resume: z
    .unknown()
    .refine(
      (value) => value !== undefined,
      schemaMessage("Give `resume`, the value that the agent resumes with."),
    )
    .meta({ description: "Exactly what Command({resume}) is to be given" }),
});

export const decisionsSchema = z.object({ decisions: z.array(decisionSchema).max(LIMITS.actions) });

export const waitQuery = z.object({
  wait: z.coerce
    .number(WAIT)
    .min(0, WAIT)
    .default(0)
    .meta({
      description: `Seconds to wait while it is pending. More than ${LIMITS.waitSeconds} counts as that`,
    }),
});

export const interruptsQuery = pageQuery.extend({
  view: z.enum(["all", "waiting", "answered"]).default("all").meta({
    description: "All that you may see, those that wait on you (oldest first), or those that you answered",
  }),
  status: z.enum(InterruptStatus).optional(),
  threadId: text(255).optional(),
});

const personSchema = z.object({ email: z.string(), name: z.string() });

export const interruptSummarySchema = z
  .object({
    id: z.string(),
    number: z.int(),
    status: z.enum(InterruptStatus),
    threadId: z.string(),
    interruptId: z.string(),
    agent: z.string(),
    title: z.string(),
    owner: z.string().meta({ description: "Whose token posted it" }),
    ownerName: z.string(),
    waitingOn: z.array(z.string()),
    postedAt: z.string(),
    dueAt: z.string().nullable(),
    closedAt: z.string().nullable(),
    answeredBy: z.string().nullable(),
    url: z.string(),
  })
  .meta({ id: "InterruptSummary" });

export const historyTypeSchema = z.enum(["asked", "rerouted", "reminded", "answered", "cancelled"]);

export const interruptViewSchema = interruptSummarySchema
  .extend({
    resume: z.unknown().meta({ description: "The value for Command({resume}). Null unless it is answered" }),
    value: z.unknown(),
    tokenName: z.string(),
    format: formatSchema,
    actions: z.array(actionSchema),
    decisions: z.array(decisionSchema).nullable().meta({ description: "The answer to each action" }),
    holders: z.array(personSchema.extend({ standsInFor: z.string().nullable() })),
    allowed: z.array(z.enum(["answer", "cancel"])).meta({ description: "What you may do now" }),
    history: z.array(
      z.object({
        type: historyTypeSchema,
        at: z.string(),
        actor: personSchema.nullable(),
        onBehalfOf: personSchema.nullable(),
        people: z.array(personSchema),
      }),
    ),
  })
  .meta({ id: "Interrupt" });

export type InterruptSummary = z.output<typeof interruptSummarySchema>;
export type InterruptView = z.output<typeof interruptViewSchema>;

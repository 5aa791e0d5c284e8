import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import type { JsonObject } from "./json-object";
import { type Action, type Decision, jsonObject, oneEach, type Question } from "./question";

const allow = z.boolean().optional();
const humanInterrupt = z.object({
  action_request: z.object({ action: z.string(), args: jsonObject }),
  config: z.object({ allow_accept: allow, allow_edit: allow, allow_respond: allow, allow_ignore: allow }),
  description: z.string().nullish(),
});
const humanInterrupts = z.array(humanInterrupt).min(1);

const FLAGS = [
  ["approve", "allow_accept"],
  ["edit", "allow_edit"],
  ["respond", "allow_respond"],
  ["ignore", "allow_ignore"],
] as const;

/** Agent Inbox itself sends accepted arguments back as strings. */
function asStrings(args: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}

function responseTo(action: Action): z.ZodType<Decision> {
  const request = z.strictObject({ action: z.literal(action.name), args: jsonObject });
  const unchanged = request.refine(
    ({ args }) => [action.args, asStrings(action.args)].some((same) => isDeepStrictEqual(args, same)),
    schemaMessage("To change the arguments, answer with an edit."),
  );
  return z
    .discriminatedUnion("type", [
      z.strictObject({ type: z.literal("accept"), args: unchanged.nullish() }),
      z.strictObject({ type: z.literal("edit"), args: request }),
      z.strictObject({ type: z.literal("response"), args: z.string() }),
      z.strictObject({ type: z.literal("ignore"), args: z.null().optional() }),
    ])
    .transform((given): Decision => {
      if (given.type === "edit") return { type: "edit", args: given.args.args };
      if (given.type === "response") return { type: "respond", message: given.args };
      return { type: given.type === "accept" ? "approve" : "ignore" };
    });
}

function writeResponse(decision: Decision, action: Action | undefined): object {
  if (decision.type === "approve")
    return { type: "accept", args: { action: action?.name, args: action?.args } };
  if (decision.type === "edit") return { type: "edit", args: { action: action?.name, args: decision.args } };
  if (decision.type === "respond") return { type: "response", args: decision.message };
  return { type: decision.type, args: null };
}

/** Agent Inbox's `HumanInterrupt`, alone or in a list. Either way it is resumed with a list. */
export function readAgentInbox(value: unknown): Question | undefined {
  const actions = humanInterrupts.safeParse(Array.isArray(value) ? value : [value]).data?.map(
    ({ action_request: { action, args }, config, description }): Action => ({
      name: action,
      description: description || null,
      args,
      allowed: FLAGS.flatMap(([type, flag]) => (config[flag] ? type : [])),
      schema: null,
    }),
  );
  return (
    actions && {
      format: "agent_inbox",
      actions,
      resumeSchema: oneEach(actions.map(responseTo)),
      toResume: (decisions) => decisions.map((decision, index) => writeResponse(decision, actions[index])),
      argsPath: (index) => `.${index}.args.args`,
    }
  );
}

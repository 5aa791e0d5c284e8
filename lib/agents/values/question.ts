import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { isJsonObject, type JsonObject } from "./json-object";

/** Passes the object on as it came. `z.record` would copy it, and drop a key named `__proto__`. */
export const jsonObject = z.custom<JsonObject>(isJsonObject).meta({ type: "object" });

/** What a person can say to one action, whichever library asked. `fill` is a form that the agent described. */
export const decisionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("approve") }),
  z.object({ type: z.literal("edit"), args: jsonObject }),
  z.object({ type: z.literal("reject"), message: z.string().optional() }),
  z.object({ type: z.literal("respond"), message: z.string() }),
  z.object({ type: z.literal("ignore") }),
  z.object({ type: z.literal("fill"), args: jsonObject }),
]);

export const actionSchema = z.object({
  name: z.string().nullable().meta({ description: "The tool. Null for a plain question" }),
  description: z.string().nullable(),
  args: jsonObject,
  allowed: z.array(z.enum(["approve", "edit", "reject", "respond", "ignore", "fill"])),
  schema: jsonObject.nullable().meta({ description: "The JSON Schema that an edit or a form must fit" }),
});

export const formatSchema = z.enum([
  "langchain_js",
  "langchain_python",
  "tool_approval",
  "agent_inbox",
  "plain",
]);

export type Decision = z.output<typeof decisionSchema>;
export type Action = z.output<typeof actionSchema>;

/** An interrupt's value as people are shown it, with the way to and from its library's resume value. */
export interface Question {
  format: z.output<typeof formatSchema>;
  actions: Action[];
  /** Checks a resume value's shape, and reads one decision for each action from it. */
  resumeSchema: z.ZodType<Decision[]>;
  toResume(decisions: Decision[]): unknown;
  /** Where in the resume value an action's arguments are, so that a refusal can name the field. */
  argsPath(index: number): string;
}

/** A part of a JSON Schema that can stand alone, because it keeps the definitions that it refers to. */
export function withDefinitions(part: JsonObject, { $defs, definitions }: JsonObject): JsonObject {
  return {
    ...(isJsonObject($defs) && { $defs }),
    ...(isJsonObject(definitions) && { definitions }),
    ...part,
  };
}

/** A list with one decision for each action, in the actions' order. */
export function oneEach(decisions: z.ZodType<Decision>[]): z.ZodType<Decision[]> {
  const count = schemaMessage("Give one decision for each action, in order: {count} in all.", {
    count: decisions.length,
  });
  return z
    .array(z.unknown(), count)
    .length(decisions.length, count)
    .pipe(z.tuple(decisions as [z.ZodType<Decision>]));
}

import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { isJsonObject, type JsonObject } from "./json-object";
import { type Action, type Decision, jsonObject, type Question, withDefinitions } from "./question";

const QUESTION_KEYS = ["question", "message", "prompt", "title", "description"];

function showPlain(value: unknown): Pick<Action, "name" | "description" | "args"> {
  if (typeof value === "string") return { name: null, description: value, args: {} };
  if (!isJsonObject(value)) return { name: null, description: null, args: value === null ? {} : { value } };
  const key = QUESTION_KEYS.find((name) => typeof value[name] === "string");
  const args = Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
  return { name: null, description: key ? String(value[key]) : null, args };
}

const yesNoOrReply = z
  .union([z.boolean(), z.string()], schemaMessage("Answer with true, false or a text."))
  .transform((given): Decision[] => [
    typeof given === "string" ? { type: "respond", message: given } : { type: given ? "approve" : "reject" },
  ]);

/** An answer that must fit the agent's schema is a form. One that is no object is the form's only field. */
function readForm(value: unknown, responseSchema: JsonObject): Question {
  const isWhole = responseSchema.type === "object";
  const schema = isWhole
    ? responseSchema
    : withDefinitions(
        { type: "object", properties: { answer: responseSchema }, required: ["answer"] },
        responseSchema,
      );
  const args = isWhole ? jsonObject : z.unknown().transform((answer) => ({ answer }));
  return {
    format: "plain",
    actions: [{ ...showPlain(value), allowed: ["fill"], schema }],
    resumeSchema: args.transform((given): Decision[] => [{ type: "fill", args: given }]),
    toResume: ([decision]) =>
      decision?.type !== "fill" ? null : isWhole ? decision.args : decision.args.answer,
    argsPath: () => "",
  };
}

/** Any other value. Yes is `true`, no is `false`, and a reply is its text. */
export function readPlain(value: unknown, responseSchema: JsonObject | null): Question {
  if (responseSchema && responseSchema.type !== "boolean") return readForm(value, responseSchema);
  const allowed: Action["allowed"] = responseSchema
    ? ["approve", "reject"]
    : ["approve", "reject", "respond"];
  return {
    format: "plain",
    actions: [{ ...showPlain(value), allowed, schema: null }],
    resumeSchema: yesNoOrReply,
    toResume: ([decision]) =>
      decision?.type === "respond" ? decision.message : decision?.type === "approve",
    argsPath: () => "",
  };
}

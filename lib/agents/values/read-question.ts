import { readAgentInbox } from "./agent-inbox";
import type { JsonObject } from "./json-object";
import { readBatch, readToolApproval } from "./langchain";
import { readPlain } from "./plain";
import type { Question } from "./question";

export function readQuestion(value: unknown, responseSchema: JsonObject | null): Question {
  return (
    readBatch(value) ??
    readToolApproval(value, responseSchema) ??
    readAgentInbox(value) ??
    readPlain(value, responseSchema)
  );
}

/** The question of an interrupt whose JSON is stored as text. */
export function questionOf({
  value,
  responseSchema,
}: {
  value: string;
  responseSchema: string | null;
}): Question {
  return readQuestion(JSON.parse(value), JSON.parse(responseSchema ?? "null"));
}

import { z } from "zod";
import { only } from "@/lib/hitl/loop";
import { t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { command } from "@/lib/org/company/command";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { requireExactNumbers, toBoundedJson } from "./limits";
import { presentInterrupt, tokenObstacle } from "./present-interrupt";
import { ASKED_VERSION, questions, requireInterruptId } from "./questions";
import { answerSchema, decisionsSchema, type InterruptView } from "./schema";
import { checkAgainstSchemas } from "./values/check-schema";
import type { Decision, Question } from "./values/question";
import { questionOf } from "./values/read-question";

/** Refuses a decision that its action does not allow, and arguments that do not fit their schema. */
function checkDecisions(
  personId: string,
  { actions }: Question,
  decisions: Decision[],
  path: string,
  argsPath: (index: number) => string,
): void {
  const checks = decisions.flatMap((decision, index) => {
    const action = actions[index];
    if (!action?.allowed.includes(decision.type))
      throw invalidField(
        path,
        t("The agent does not allow this answer to action {place}.", { place: index + 1 }),
      );
    if (decision.type === "respond" && decision.message.trim() === "")
      throw invalidField(path, t("Write a reply."));
    return "args" in decision && action.schema
      ? { schema: action.schema, args: decision.args, path: argsPath(index) }
      : [];
  });
  const errors = checkAgainstSchemas(personId, checks);
  const [first] = Object.values(errors);
  if (first) throw new Problem("invalid", first, errors);
}

/** `resumeFor` runs once the caller is known to hold the card, and gives the checked value as JSON. */
function answer(
  caller: Caller,
  id: string,
  resumeFor: (question: Question) => string,
): Promise<InterruptView> {
  return command(caller, async ({ actor, directory }) => {
    const answered = await questions.answer(directory, [
      {
        id: requireInterruptId(id),
        type: "answer",
        by: actor.id,
        version: ASKED_VERSION,
        async prepare(interrupt, holder) {
          const obstacle = tokenObstacle(caller, interrupt);
          if (obstacle) throw new Problem("forbidden", obstacle);
          return {
            fields: { resume: resumeFor(questionOf(interrupt)) },
            note: { onBehalfOf: holder?.onBehalfOf },
          };
        },
      },
    ]);
    return presentInterrupt(caller, directory, only(answered));
  });
}

function readResume(question: Question, resume: unknown): { json: string; decisions: Decision[] } {
  const json = toBoundedJson("resume", resume);
  requireExactNumbers("resume", resume);
  return { json, decisions: parseInput(z.object({ resume: question.resumeSchema }), { resume }).resume };
}

/** Answers with the very value that the agent will resume with. */
export function answerInterrupt(caller: Caller, id: string, input: unknown): Promise<InterruptView> {
  return answer(caller, id, (question) => {
    const { json, decisions } = readResume(question, parseInput(answerSchema, input).resume);
    checkDecisions(caller.id, question, decisions, "resume", (index) => `resume${question.argsPath(index)}`);
    return json;
  });
}

/** Answers with what a person chose on the card, which is the same whichever library asked. */
export function decideInterrupt(caller: Caller, id: string, input: unknown): Promise<InterruptView> {
  return answer(caller, id, (question) => {
    const { decisions } = parseInput(decisionsSchema, JSON.parse(toBoundedJson("decisions", input)));
    if (decisions.length !== question.actions.length)
      throw invalidField(
        "decisions",
        t("Give one decision for each action, in order: {count} in all.", { count: question.actions.length }),
      );
    checkDecisions(caller.id, question, decisions, "decisions", (index) => `decisions.${index}.args`);
    return readResume(question, question.toResume(decisions)).json;
  });
}

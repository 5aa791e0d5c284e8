import { isDeepStrictEqual } from "node:util";
import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { only } from "@/lib/hitl/loop";
import { NOT_STARTED } from "@/lib/hitl/thread";
import { t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { everydayCommand, type Scope } from "@/lib/org/company/command";
import { readPerson } from "@/lib/org/company/directory";
import { requireWriter } from "@/lib/org/company/permissions";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { limitPerMinute } from "@/lib/platform/services/rate-limit";
import { LIMITS, requireExactNumbers, toBoundedJson } from "./limits";
import { presentInterrupt } from "./present-interrupt";
import { questions } from "./questions";
import type { InterruptRecord } from "./record";
import { type InterruptView, postSchema } from "./schema";
import { lockInterrupts, nextNumber } from "./store";
import { schemaObstacle } from "./values/check-schema";
import { readQuestion } from "./values/read-question";
import { titleOf, visible } from "./values/wording";

type Posted = z.output<typeof postSchema>;
type Content = Pick<InterruptRecord, "value" | "responseSchema" | "title">;

/** Refuses now what nobody could answer later, while the agent's developer is there to read why. */
function readContent(ownerId: string, { value, responseSchema = null }: Posted): Content {
  const stored = {
    value: toBoundedJson("value", value),
    responseSchema: responseSchema && toBoundedJson("responseSchema", responseSchema),
  };
  const { actions } = readQuestion(value, responseSchema);
  if (actions.length > LIMITS.actions)
    throw invalidField("value", t("An interrupt holds at most {most} actions.", { most: LIMITS.actions }));
  for (const { name, args, allowed } of actions) {
    requireExactNumbers("value", args);
    if (allowed.length === 0)
      throw invalidField(
        "value",
        t("No answer is allowed for “{name}”.", { name: name?.slice(0, 100) ?? "" }),
      );
  }
  const obstacle = schemaObstacle(
    ownerId,
    actions.flatMap(({ schema }) => (schema ? [schema] : [])),
  );
  if (obstacle) throw invalidField(responseSchema ? "responseSchema" : "value", obstacle);
  return { ...stored, title: titleOf(actions) };
}

function readAsked({ actor, directory }: Scope, addresses: Posted["ask"]): string[] {
  const ids = addresses?.map((address, index) => {
    const { id, name, active, canDecide } = readPerson(`ask.${index}`, directory, address);
    if (canDecide) return id;
    throw invalidField(
      `ask.${index}`,
      active
        ? t("{name} is an auditor, and cannot answer.", { name })
        : t("{name} is deactivated.", { name }),
    );
  });
  return [...new Set(ids ?? [actor.id])];
}

async function requireRoom(ownerId: string): Promise<void> {
  const most = LIMITS.newPerMinute;
  await limitPerMinute(
    `interrupts:${ownerId}`,
    most,
    t("A person's agents may ask {most} new questions a minute.", { most }),
  );
  if ((await db().interrupt.count({ where: { ownerId, status: "pending" } })) >= LIMITS.pending)
    throw new Problem(
      "too_fast",
      t(
        "A person's agents may have {most, number} questions waiting. Cancel some, or wait for their answers.",
        { most: LIMITS.pending },
      ),
    );
}

/** An answer is about the value that its author saw, so it is never handed to a post with another one. */
async function postAgain({ token }: Caller, id: string, { value }: Content): Promise<InterruptRecord> {
  const [first] = (await lockInterrupts([id])) as [InterruptRecord];
  if (!isDeepStrictEqual(JSON.parse(first.value), JSON.parse(value)))
    throw new Problem(
      "conflict",
      t("These two ids were already posted with another value. Give a new question a new `interruptId`."),
    );
  if (!token || first.tokenIds.includes(token.id)) return first;
  const tokenIds = [...first.tokenIds, token.id];
  await db().interrupt.update({ where: { id }, data: { tokenIds }, select: { id: true } });
  return { ...first, tokenIds };
}

/** Puts an agent's interrupt in people's inboxes. The same two ids from the same person give the same card. */
export async function postInterrupt(
  caller: Caller,
  input: unknown,
): Promise<{ isNew: boolean; interrupt: InterruptView }> {
  requireWriter(caller);
  const posted = parseInput(postSchema, input);
  const content = readContent(caller.id, posted);
  return everydayCommand(caller, async (scope) => {
    const { actor, directory } = scope;
    const key = { ownerId: actor.id, agentThreadId: posted.threadId, agentInterruptId: posted.interruptId };
    await lockNames([`interrupts of ${actor.id}`]);
    const first = await db().interrupt.findFirst({ where: key, select: { id: true } });
    if (first)
      return {
        isNew: false,
        interrupt: presentInterrupt(caller, directory, await postAgain(caller, first.id, content)),
      };

    const askIds = readAsked(scope, posted.ask);
    await requireRoom(actor.id);
    const tokenName = caller.token?.name ?? "";
    const thread: InterruptRecord = {
      ...{ ...NOT_STARTED, ...key, ...content, askIds, tokenName },
      id: uuid(),
      number: await nextNumber(),
      agent: visible(posted.agent || tokenName).replace(/\s+/g, " "),
      tokenIds: caller.token ? [caller.token.id] : [],
      status: "pending",
      resume: null,
      answeredById: null,
      postedAt: now().toISOString(),
      closedAt: null,
      history: [],
    };
    const started = await questions.start(directory, [
      { thread, input: { status: "pending", resume: null }, by: actor.id },
    ]);
    return { isNew: true, interrupt: presentInterrupt(caller, directory, only(started)) };
  });
}

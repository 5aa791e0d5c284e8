import { z } from "zod";
import { isJsonObject, type JsonObject } from "./json-object";
import { type Action, type Decision, jsonObject, oneEach, type Question, withDefinitions } from "./question";

const TYPES = ["approve", "edit", "reject", "respond"] as const;
const STOCK_DESCRIPTION = "Tool execution requires approval";

type EditKey = "editedAction" | "edited_action";

const toolCall = z.object({ name: z.string(), args: jsonObject, description: z.string().nullish() });
const review = z.object({
  actionName: z.string(),
  allowedDecisions: z.array(z.string()),
  argsSchema: jsonObject.nullish(),
});
const pythonReview = z
  .object({
    action_name: z.string(),
    allowed_decisions: z.array(z.string()),
    args_schema: jsonObject.nullish(),
  })
  .transform((config) => ({
    actionName: config.action_name,
    allowedDecisions: config.allowed_decisions,
    argsSchema: config.args_schema,
  }));

const javaScriptBatch = z.object({
  actionRequests: z.array(toolCall).min(1),
  reviewConfigs: z.array(review),
});
const pythonBatch = z
  .object({ action_requests: z.array(toolCall).min(1), review_configs: z.array(pythonReview) })
  .transform((batch) => ({ actionRequests: batch.action_requests, reviewConfigs: batch.review_configs }));
const toolApproval = toolCall.extend({ type: z.literal("tool_approval") });

/** One choice in the response schema of a `tool_approval`. */
const choice = z.object({
  properties: z.object({
    type: z.object({ const: z.string().optional(), enum: z.array(z.string()).optional() }),
    edited_action: z.object({ properties: z.object({ args: jsonObject }) }).optional(),
  }),
});

function actionOf(
  call: z.output<typeof toolCall>,
  allowed: readonly string[],
  schema?: JsonObject | null,
): Action {
  // Unless it is given a description, the middleware writes one that repeats the name and arguments.
  const [description] = call.description?.split(`\n\nTool: ${call.name}\nArgs: {`) ?? [];
  return {
    name: call.name,
    description: description && description !== STOCK_DESCRIPTION ? description : null,
    args: call.args,
    allowed: TYPES.filter((type) => allowed.includes(type)),
    schema: schema ?? null,
  };
}

/** An edit keeps its tool: another one would have other arguments, and might need another approver. */
function decisionOn({ name }: Action, editKey: EditKey): z.ZodType<Decision> {
  const edited = z.strictObject({ name: z.literal(name), args: jsonObject });
  return z
    .discriminatedUnion("type", [
      z.strictObject({ type: z.literal("approve") }),
      z.strictObject({
        type: z.literal("edit"),
        ...({ [editKey]: edited } as Record<EditKey, typeof edited>),
      }),
      z.strictObject({ type: z.literal("reject"), message: z.string().optional() }),
      z.strictObject({ type: z.literal("respond"), message: z.string() }),
    ])
    .transform((given) => (given.type === "edit" ? { type: "edit", args: given[editKey].args } : given));
}

function writeDecision(decision: Decision, action: Action | undefined, editKey: EditKey): object {
  return decision.type === "edit"
    ? { type: "edit", [editKey]: { name: action?.name, args: decision.args } }
    : decision;
}

/** LangChain's `humanInTheLoopMiddleware`, which asks about all of a turn's tool calls at once. */
export function readBatch(value: unknown): Question | undefined {
  const inJavaScript = javaScriptBatch.safeParse(value).data;
  const batch = inJavaScript ?? pythonBatch.safeParse(value).data;
  if (!batch) return undefined;
  const editKey = inJavaScript ? "editedAction" : "edited_action";
  const actions = batch.actionRequests.map((call, index) => {
    const config = [batch.reviewConfigs[index], ...batch.reviewConfigs].find(
      (one) => one?.actionName === call.name,
    );
    return actionOf(call, config?.allowedDecisions ?? [], config?.argsSchema);
  });
  return {
    format: inJavaScript ? "langchain_js" : "langchain_python",
    actions,
    resumeSchema: z
      .strictObject({ decisions: oneEach(actions.map((action) => decisionOn(action, editKey))) })
      .transform(({ decisions }) => decisions),
    toResume: (decisions) => ({
      decisions: decisions.map((decision, index) => writeDecision(decision, actions[index], editKey)),
    }),
    argsPath: (index) => `.decisions.${index}.${editKey}.args`,
  };
}

/** The same middleware with `interruptMode: "per_call"`. Only the response schema tells what is allowed. */
export function readToolApproval(value: unknown, responseSchema: JsonObject | null): Question | undefined {
  const call = toolApproval.safeParse(value).data;
  if (!call) return undefined;
  const choices = [responseSchema?.oneOf ?? responseSchema?.anyOf ?? responseSchema]
    .flat()
    .flatMap((one) => choice.safeParse(one).data?.properties ?? []);
  const allowed = responseSchema ? choices.flatMap(({ type }) => type.const ?? type.enum ?? []) : TYPES;
  const args = choices.find((one) => one.edited_action)?.edited_action?.properties.args;
  const action = actionOf(
    call,
    allowed,
    args && isJsonObject(responseSchema) ? withDefinitions(args, responseSchema) : null,
  );
  return {
    format: "tool_approval",
    actions: [action],
    resumeSchema: decisionOn(action, "edited_action").transform((decision) => [decision]),
    toResume: ([decision]) => decision && writeDecision(decision, action, "edited_action"),
    argsPath: () => ".edited_action.args",
  };
}

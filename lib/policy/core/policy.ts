import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { FINDING_KINDS, REVIEWED_BY_DEFAULT } from "./findings";

export const APPROVER_ROLES = ["finance", "admin"] as const;
export const DEFAULT_DEADLINE_DAYS = 3;
export const AUTO_APPROVAL_WINDOW_DAYS = 30;

const references = z.array(z.string().max(254)).min(1, schemaMessage("Choose at least one.")).max(200);

export const stepSchema = z.object({
  approver: z.discriminatedUnion("kind", [
    z.object({ kind: z.enum(["manager", "managers_manager"]) }),
    z.object({ kind: z.literal("role"), role: z.enum(APPROVER_ROLES) }),
    z.object({
      kind: z.literal("people"),
      people: z.array(z.string().max(254)).min(1, schemaMessage("This step names nobody.")).max(20),
    }),
  ]),
  mode: z.enum(["any", "all"]).default("any"),
  deadlineDays: z
    .int(schemaMessage("Give a whole number of days."))
    .min(1)
    .max(90)
    .default(DEFAULT_DEADLINE_DAYS),
});

/** A policy has one shape. Stored, it holds ids and minor units; in the API, names and decimal strings. */
export function policySchemaWith<Amount extends z.ZodType>(amount: Amount) {
  const condition = z.discriminatedUnion("kind", [
    z.object({ kind: z.enum(["amount_over", "amount_at_most", "auto_approved_over"]), amount }),
    z.object({ kind: z.enum(["category", "department", "requester"]), oneOf: references }),
    z.object({ kind: z.literal("field"), field: z.string().max(60), oneOf: references }),
    z.object({
      kind: z.literal("finding"),
      oneOf: z.array(z.enum(FINDING_KINDS)).min(1, schemaMessage("Choose at least one.")),
    }),
  ]);
  const rule = z.object({
    conditions: z.array(condition).max(10),
    steps: z.array(stepSchema).min(1, schemaMessage("This rule asks nobody. Add a step.")).max(10),
  });
  return z.object({
    rules: z
      .array(rule)
      .min(1, schemaMessage("A policy with no rules would approve everything. Add a rule."))
      .max(100),
    /** Findings that send a request to a person whatever its amount, besides those that always do. */
    reviewFindings: z.array(z.enum(FINDING_KINDS)).max(20).default(REVIEWED_BY_DEFAULT),
    // Not a place in `reviewFindings`, or every policy from before assistants would trust them.
    trustAssistants: z
      .boolean()
      .optional()
      .meta({ description: "What an assistant files need not go to a person for that reason alone" }),
    /** Decides for someone who has no manager left to ask. Without one, finance does. */
    topApprover: z.string().max(254).nullable().default(null),
  });
}

export type PolicyOf<Amount> = z.output<ReturnType<typeof policySchemaWith<z.ZodType<Amount>>>>;
export type Policy = PolicyOf<number>;
export type Rule = Policy["rules"][number];
export type Condition = Rule["conditions"][number];
export type PolicyStep = z.output<typeof stepSchema>;

export const MANAGER_STEP: PolicyStep = {
  approver: { kind: "manager" },
  mode: "any",
  deadlineDays: DEFAULT_DEADLINE_DAYS,
};

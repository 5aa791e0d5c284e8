import { z } from "zod";
import { factsSchema } from "@/lib/policy/core/facts";
import type { Policy } from "@/lib/policy/core/policy";
import { plannedStepSchema, type RoleHolders } from "@/lib/policy/core/steps";

const lineSchema = z.object({
  id: z.string(),
  amount: z.int(),
  /** The part of the amount that a pre-approval already reserved. */
  covered: z.int(),
  currency: z.string(),
  date: z.string(),
  merchant: z.string(),
  categoryId: z.string().nullable(),
  note: z.string().nullable(),
  paidBy: z.enum(["employee", "company"]),
});

export const requestStateSchema = z.object({
  title: z.string(),
  currency: z.string(),
  lines: z.array(lineSchema),
  facts: factsSchema,
});

/**
 * A thread's state. Channel names are a stored format, and values must be plain JSON: the checkpointer
 * silently replaces a channel that holds a BigInt.
 */
export const stateSchema = z.object({
  request: requestStateSchema,
  steps: z.array(plannedStepSchema),
  /** Why a person must look even when no rule asks for one. */
  forcedBy: z.enum(["resubmission", "reopening"]).nullable(),
  /** The question that the request was sent back with. */
  question: z.string().nullable(),
  verdict: z
    .object({
      status: z.enum(["approved", "rejected", "withdrawn"]),
      outcome: z.string(),
      automatic: z.boolean(),
    })
    .nullable(),
  /** The nodes that have finished, in order, for the workflow view. */
  trail: z.array(z.string()),
});

/** Given with each run and not stored: the pinned policy never changes, and roles are read as of now. */
export const contextSchema = z.object({
  policy: z.custom<Policy>(),
  roleHolders: z.custom<RoleHolders>(),
});

export type Line = z.output<typeof lineSchema>;
export type RequestState = z.output<typeof requestStateSchema>;
export type State = z.output<typeof stateSchema>;
export type Context = z.output<typeof contextSchema>;

export function contextOf(runtime: { context?: Context }): Context {
  if (!runtime.context) throw new Error("The approval graph needs a policy in its context.");
  return runtime.context;
}

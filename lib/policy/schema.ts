import { z } from "zod";
import { decimal, moneySchema } from "@/lib/platform/input";
import { type PolicyOf, policySchemaWith } from "./core/policy";

/** A policy as people write it: decimal amounts, addresses, and names of categories and departments. */
export type PolicyDraft = PolicyOf<string>;

export const policyDraftSchema = policySchemaWith(decimal);

export const publicationSchema = policyDraftSchema.extend({
  version: z
    .int()
    .optional()
    .meta({ description: "The version that this replaces. Refused if another is in force" }),
});

export const policyViewSchema = policyDraftSchema
  .extend({
    version: z.int(),
    sentences: z.array(z.string()),
    publishedBy: z.string(),
    publishedAt: z.string(),
  })
  .meta({ id: "Policy" });

export const policyCheckSchema = z.object({
  warnings: z.array(z.string()).meta({ description: "People whose requests this policy could not route" }),
});

export const publishedSchema = policyCheckSchema.extend({ version: z.int() });

const tally = z.object({ count: z.int(), total: moneySchema });

export const backTestSchema = policyCheckSchema
  .extend({
    tested: z.int(),
    changed: tally,
    newlyReviewed: tally,
    newlyAutomatic: tally,
    rerouted: tally,
    requests: z
      .array(
        z.object({
          id: z.string(),
          number: z.int(),
          title: z.string(),
          total: moneySchema,
          before: z.string(),
          after: z.string(),
        }),
      )
      .meta({ description: "The 100 largest that would go differently" }),
    load: z.array(z.object({ email: z.string(), name: z.string(), before: z.int(), after: z.int() })),
  })
  .meta({ id: "BackTest" });

export type PolicyView = z.output<typeof policyViewSchema>;
export type PolicyCheck = z.output<typeof policyCheckSchema>;
export type Published = z.output<typeof publishedSchema>;
export type BackTest = z.output<typeof backTestSchema>;

export interface Progress {
  done: number;
  total: number;
}

import { z } from "zod";
import type { Text } from "@/lib/language";
import { schemaMessage } from "@/lib/language";
import { text } from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";

export const activityDataSchema = z.object({
  /** Who or what was changed, by its name at the time. */
  subject: z.string(),
  changes: z.array(z.object({ field: z.string(), before: z.string(), after: z.string() })).optional(),
  /** The hash of a published policy, or of an agent's question or its answer, which binds the text into the chain. */
  documentHash: z.string().optional(),
  /** An admin changed their own manager or roles, which finance is shown. */
  ownAccess: z.boolean().optional(),
});

export const activitySchema = activityDataSchema
  .extend({
    id: z.string(),
    type: z.enum([
      "company_set_up",
      "settings_changed",
      "person_invited",
      "invitation_deleted",
      "person_joined",
      "person_changed",
      "sign_in_changed",
      "delegation_set",
      "delegation_ended",
      "policy_published",
      "budget_set",
      "budget_removed",
      "list_changed",
      "list_item_removed",
      "rate_set",
      "rate_changed",
      "card_changed",
      "token_changed",
      "payout_changed",
      "journal_batched",
      "agent_asked",
      "agent_answered",
      "agent_cancelled",
      "agent_orphaned",
    ]),
    actor: z.string(),
    actorName: z.string(),
    at: z.string(),
  })
  .meta({ id: "Activity" });

const areaSchema = z.enum(
  ["people", "sign_in", "policy", "budgets", "money", "agents", "settings"],
  schemaMessage("Choose a kind of change from the list."),
);

export type ActivityArea = z.output<typeof areaSchema>;

export const activityQuery = pageQuery.extend({
  q: text(100).optional().meta({ description: "Words of who made the change, or of what was changed" }),
  area: areaSchema.optional(),
  ownAccess: z
    .stringbool()
    .optional()
    .meta({ description: "Only admins' changes to their own manager or roles" }),
});

export type Activity = z.output<typeof activitySchema>;
export type ActivityData = Omit<z.output<typeof activityDataSchema>, "subject"> & { subject: Text };

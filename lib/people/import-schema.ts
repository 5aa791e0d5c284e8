import { z } from "zod";
import { activityDataSchema } from "@/lib/audit/schema";
import { jsonField, tableReadingSchema, uploadSchema } from "@/lib/spreadsheets/upload";
import { peopleColumnsSchema } from "./choose-people-columns";
import { invitationLinkSchema } from "./schema";

const optionsSchema = z.strictObject({ columns: peopleColumnsSchema }).partial();

export const peopleUploadSchema = uploadSchema.extend({ options: jsonField(optionsSchema).optional() });

export const peoplePreviewSchema = tableReadingSchema.extend({
  options: optionsSchema,
  rows: z
    .array(
      z.object({
        row: z.int(),
        email: z.string(),
        name: z.string(),
        isNew: z.boolean(),
        changes: activityDataSchema.shape.changes,
      }),
    )
    .meta({ description: "The people who would be invited or changed" }),
  unchanged: z.int(),
});

export const peopleImportedSchema = tableReadingSchema.pick({ skipped: true }).extend({
  invitations: z.array(invitationLinkSchema),
  updated: z.int(),
  unchanged: z.int(),
});

export type PeoplePreview = z.output<typeof peoplePreviewSchema>;
export type PeopleImported = z.output<typeof peopleImportedSchema>;

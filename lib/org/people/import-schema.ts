import { z } from "zod";
import { jsonField, tableReadingSchema, uploadSchema } from "@/lib/intake/tables/upload";
import { Role } from "@/prisma/generated/enums";
import { activityDataSchema } from "../company/activity-schema";
import { peopleColumnsSchema } from "./choose-people-columns";
import { invitationLinkSchema } from "./schema";

const optionsSchema = z.strictObject({ columns: peopleColumnsSchema }).partial();

export const peopleUploadSchema = uploadSchema.extend({ options: jsonField(optionsSchema).optional() });

const roles = z.array(z.enum(Role)).max(10);

const roleChangeSchema = z.object({
  email: z.string().max(254),
  name: z.string().max(100).optional(),
  before: roles,
  after: roles,
});

export const peopleImportSchema = peopleUploadSchema.extend({
  confirmedRoles: jsonField(z.array(roleChangeSchema)).optional().meta({
    description: "Those of the preview's `roleChanges` that are to be made, as JSON. No other role changes",
  }),
});

export const peoplePreviewSchema = tableReadingSchema.extend({
  roleChanges: z
    .array(roleChangeSchema)
    .meta({ description: "What the file says of roles. Each must be confirmed" }),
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
  unconfirmedRoles: z
    .array(roleChangeSchema)
    .meta({ description: "What the file says of roles, and was left as it is" }),
  unchanged: z.int(),
});

export type RoleChange = z.output<typeof roleChangeSchema>;
export type PeoplePreview = z.output<typeof peoplePreviewSchema>;
export type PeopleImported = z.output<typeof peopleImportedSchema>;

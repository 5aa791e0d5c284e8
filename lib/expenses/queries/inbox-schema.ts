import { z } from "zod";
import { pageQuery } from "@/lib/platform/paging";
import { requestIds } from "../model/filters-schema";
import { requestViewSchema } from "./view-schema";

export const inboxQuery = pageQuery.extend({
  tab: z.enum(["waiting", "decided"]).default("waiting"),
  ids: requestIds.optional(),
});

const concernSchema = z.object({ label: z.string(), detail: z.string() });

export const cardViewSchema = z
  .object({
    requestId: z.string(),
    version: z.int(),
    question: z.string().nullable(),
    allowed: z.array(z.string()),
    concerns: z
      .array(concernSchema)
      .meta({ description: "Why a waiting request needs a look. Empty when every check has run and passed" }),
    askedAt: z.string(),
    answer: z.string().nullable(),
    answeredAt: z.string().nullable(),
    request: requestViewSchema,
  })
  .meta({ id: "Card" });

export type Concern = z.output<typeof concernSchema>;
export type CardView = z.output<typeof cardViewSchema>;
export type InboxTab = z.output<typeof inboxQuery>["tab"];

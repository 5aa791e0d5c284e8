import { z } from "zod";
import { pageQuery } from "@/lib/platform/paging";
import { requestViewSchema } from "./view-schema";

export const inboxQuery = pageQuery.extend({ tab: z.enum(["waiting", "decided"]).default("waiting") });

export const cardViewSchema = z
  .object({
    requestId: z.string(),
    version: z.int(),
    question: z.string().nullable(),
    allowed: z.array(z.string()),
    askedAt: z.string(),
    answer: z.string().nullable(),
    answeredAt: z.string().nullable(),
    request: requestViewSchema,
  })
  .meta({ id: "Card" });

export type CardView = z.output<typeof cardViewSchema>;
export type InboxTab = z.output<typeof inboxQuery>["tab"];

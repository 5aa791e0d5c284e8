import { z } from "zod";
import { phrase, schemaMessage } from "@/lib/language";
import { seenSchema } from "@/lib/platform/as-seen";
import {
  calendarDate,
  calendarMonth,
  currencyCode,
  moneySchema,
  positiveDecimal,
} from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";
import { RateSource } from "@/prisma/generated/enums";

const rate = positiveDecimal(phrase("rate"), 9, 15).meta({
  description: "Units of the company's currency for one unit",
});

const guards = {
  confirmed: z
    .boolean()
    .optional()
    .meta({ description: "Needed for a rate that is five times the last known, or a fifth of it" }),
  seen: seenSchema,
};

export const rateSchema = z.object({
  date: z.union(
    [calendarDate, calendarMonth],
    schemaMessage("Choose a day, such as 2026-01-31, or a whole month, such as 2026-01."),
  ),
  currency: currencyCode,
  rate,
  ...guards,
});

export const rateCorrectionSchema = z.object({ rate, ...guards });

export const changePreviewSchema = z.object({
  rate: rate.nullable().meta({ description: "Null to delete it" }),
});

export const rateEffectSchema = z.object({
  lastKnown: z
    .object({ rate: z.string(), date: z.string() })
    .nullable()
    .meta({ description: "The currency's rate for the nearest day" }),
  isFar: z.boolean().meta({ description: "It is more than a fifth away from that" }),
  count: z.int().meta({ description: "How many requests it bears on" }),
  requests: z
    .array(
      z.object({
        number: z.int(),
        title: z.string(),
        before: moneySchema.nullable(),
        after: moneySchema.nullable(),
        outcome: z.enum(["approved", "reviewed", "needs_rate", "sent_back", "in_payout", "unchanged"]),
      }),
    )
    .meta({ description: "The first 20" }),
});

export const ratesQuery = pageQuery.extend({ currency: currencyCode.optional() });

export const rateViewSchema = z
  .object({
    id: z.string(),
    date: z.string(),
    currency: z.string(),
    rate: z.string(),
    source: z.enum(RateSource),
    setBy: z.string().nullable(),
  })
  .meta({ id: "Rate" });

export const ratesSavedSchema = z.object({
  saved: z.int(),
  resumed: z.int().meta({ description: "How many requests were waiting for these rates" }),
});

export const rateCorrectedSchema = z.object({
  repriced: z.int().meta({ description: "How many requests were converted again" }),
  unchanged: z.array(z.int()).meta({
    description:
      "The numbers of those that keep the old rate, since they were paid or drawn on, or cannot take the new one",
  }),
});

export type RateEffect = z.output<typeof rateEffectSchema>;
export type RateCorrected = z.output<typeof rateCorrectedSchema>;
export type RateView = z.output<typeof rateViewSchema>;
export type RatesSaved = z.output<typeof ratesSavedSchema>;

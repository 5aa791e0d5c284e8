import { z } from "zod";
import { orSay } from "@/lib/language/or-say";
import { phrase } from "@/lib/language/phrase";
import { calendarDate, calendarMonth, currencyCode, positiveDecimal } from "@/lib/platform/input";
import { pageQuery } from "@/lib/platform/paging";
import { RateSource } from "@/prisma/generated/enums";

export const rateSchema = z.object({
  date: z.union(
    [calendarDate, calendarMonth],
    orSay("Give a day as YYYY-MM-DD, or a whole month as YYYY-MM."),
  ),
  currency: currencyCode,
  rate: positiveDecimal(phrase("rate"), 9, 15).meta({
    description: "Units of the company's currency for one unit",
  }),
});

export const ratesQuery = pageQuery.extend({ currency: currencyCode.optional() });

export const rateViewSchema = z
  .object({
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

export type RateView = z.output<typeof rateViewSchema>;
export type RatesSaved = z.output<typeof ratesSavedSchema>;

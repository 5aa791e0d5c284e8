import { z } from "zod";
import { DEFAULT_LOCALE, isLocale, schemaMessage } from "@/lib/language";
import { currencyCode, text } from "@/lib/platform/input";
import { Payer, RequestKind } from "@/prisma/generated/enums";
import { perDiemDaySchema } from "../graph/state";
import { MAX_LINES, MAX_PER_DIEM_DAYS } from "../model/limits";
import { currencySourceSchema } from "../model/receipt-schema";

// Longer than a request allows, so that text which is too long is still kept until it is shortened.
const typed = text(10_000);

const draftLineSchema = z.object({
  id: typed,
  amount: typed,
  currency: z
    .literal("")
    .or(currencyCode)
    .meta({ description: "Empty until its receipt or its owner gives one" }),
  currencyFrom: currencySourceSchema
    .optional()
    .meta({ description: "What it was taken from, if its receipt shows none" }),
  personal: typed.optional(),
  taxCode: typed.optional(),
  fields: z.record(text(60), typed).optional(),
  days: z.array(perDiemDaySchema).max(MAX_PER_DIEM_DAYS).optional(),
  tax: typed,
  allowance: typed,
  quantity: typed,
  date: typed,
  dateIsAssumed: z
    .boolean()
    .optional()
    .meta({ description: "Nobody typed it, so a receipt's date replaces it" }),
  merchant: typed,
  category: typed,
  note: typed,
  paidBy: z.enum(Payer),
  receiptIds: z.array(z.guid()).max(100),
  cardLineId: z.guid().nullable(),
});

/** The form as typed. Nothing in it has to be valid yet. */
export const draftContentSchema = z.object({
  title: typed,
  reply: typed.optional().meta({ description: "To the question that a request was sent back with" }),
  sentBackAt: z.iso
    .datetime()
    .optional()
    .meta({ description: "The `waitingSince` of the request that this revises" }),
  kind: z.enum(RequestKind),
  preApprovalId: typed,
  locale: z
    .string()
    .max(100)
    .refine(isLocale)
    .default(DEFAULT_LOCALE)
    .meta({ description: "In which its numbers are typed" }),
  lines: z
    .array(draftLineSchema)
    .max(MAX_LINES, schemaMessage("A request holds at most {most} expenses.", { most: MAX_LINES })),
});

export const draftSaveSchema = z.object({
  revision: z.int32().meta({ description: "The revision that this replaces, or 0 for a new draft" }),
  content: draftContentSchema,
});

export const draftViewSchema = draftSaveSchema.extend({ id: z.string() }).meta({ id: "Draft" });

export const draftSummarySchema = z.object({
  id: z.string(),
  title: z.string(),
  lines: z.int(),
  updatedAt: z.string(),
});

export type DraftLine = z.output<typeof draftLineSchema>;
export type DraftContent = z.output<typeof draftContentSchema>;
export type DraftView = z.output<typeof draftViewSchema>;
export type DraftSummary = z.output<typeof draftSummarySchema>;

import { z } from "zod";
import { lastDigits } from "@/lib/intake/statements/card-number";
import { statementOptionsSchema } from "@/lib/intake/statements/options";
import { jsonField, tableReadingSchema, uploadSchema } from "@/lib/intake/tables/upload";
import { schemaMessage } from "@/lib/language";
import { moneySchema } from "@/lib/platform/input";
import { Payer } from "@/prisma/generated/enums";

export const cardLineViewSchema = z
  .object({
    id: z.string(),
    date: z.string(),
    amount: z.string().meta({ description: "Negative for a refund" }),
    currency: z.string(),
    merchant: z.string(),
    paidBy: z.enum(Payer),
    card: z.string().nullable().meta({ description: "The card's last digits, where they are known" }),
    receiptId: z.string().nullable(),
    holderName: z
      .string()
      .optional()
      .meta({ description: "Whose card it is, if it is that of someone who has left" }),
  })
  .meta({ id: "CardLine" });

export const dismissalSchema = z.object({
  ids: z.union(
    [z.array(z.guid()).min(1).max(500), z.literal("all")],
    schemaMessage('Give up to 500 ids, or "all".'),
  ),
});

export const statementUploadSchema = uploadSchema.extend({
  options: jsonField(statementOptionsSchema).optional(),
});

export const statementImportSchema = statementUploadSchema.extend({
  paidBy: z.enum(
    Payer,
    schemaMessage("Say whose card it is: a personal one (employee) or the company's (company)."),
  ),
  card: z
    .string()
    .max(40)
    .refine((typed) => lastDigits(typed) !== undefined, schemaMessage("Enter the card's last four digits."))
    .optional()
    .meta({ description: "The card's last four digits, for a file that does not show them" }),
});

const balanceCheck = z
  .object({
    agrees: z.boolean(),
    message: z.string(),
    rows: z.array(z.int()).meta({ description: "The first few rows at which the balance does not add up" }),
  })
  .optional()
  .meta({ description: "How the rows compare with the file's own balances, where it has them" });

export const statementPreviewSchema = tableReadingSchema.omit({ questions: true }).extend({
  options: statementOptionsSchema.meta({ description: "What was given or worked out" }),
  remembered: z
    .array(z.string())
    .meta({ description: "The options settled by your answers at an earlier import of this layout" }),
  assumedCurrency: z.string().optional().meta({
    description: "The currency given to amounts for which the file names none",
  }),
  balanceCheck,
  rows: z.array(
    z.object({
      row: z.int(),
      date: z.string(),
      amount: z.string(),
      currency: z.string(),
      merchant: z.string(),
      card: z.string().optional().meta({ description: "The card's last digits, where the file shows them" }),
      fee: z.string().optional().meta({ description: "The part of the amount that came from a fee column" }),
    }),
  ),
});

export const statementSummarySchema = statementPreviewSchema.extend({
  questions: tableReadingSchema.shape.questions,
  count: z.int(),
  totals: z.array(moneySchema),
});

export const importViewSchema = z.object({
  id: z.string(),
  fileName: z.string(),
  rowCount: z.int(),
  from: z.string(),
  to: z.string(),
  importedBy: z.string(),
  importedAt: z.string(),
});

export const importedSchema = z.object({
  id: z
    .string()
    .nullable()
    .meta({ description: "By which the import can be undone. Null if it added nothing" }),
  added: z.int(),
  alreadyThere: z.int(),
  skipped: z.int(),
  receiptsMatched: z.int(),
  balanceCheck,
});

export type CardLineView = z.output<typeof cardLineViewSchema>;
export type ImportView = z.output<typeof importViewSchema>;
export type Imported = z.output<typeof importedSchema>;
export type StatementSummary = z.output<typeof statementSummarySchema>;

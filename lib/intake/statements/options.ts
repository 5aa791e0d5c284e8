import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { currencyCode, text } from "@/lib/platform/input";

const header = text(200, schemaMessage("Name a column by its header."));

const MAX_MARKS = 100;

export const statementOptionsSchema = z
  .strictObject({
    columns: z
      .strictObject({
        date: header,
        amount: header,
        merchant: header,
        debit: header,
        credit: header,
        currency: header,
        card: header,
      })
      .partial(),
    dateOrder: z.enum(["dmy", "mdy"], schemaMessage("The date order is dmy or mdy.")),
    currency: currencyCode.meta({ description: "For amounts whose currency the file does not state" }),
    spendIs: z.enum(["positive", "negative"], schemaMessage("Spending is positive or negative.")),
    decimalMark: z.enum([".", ","], schemaMessage("The decimal mark is a point or a comma.")),
    amountUnit: z
      .enum(["major", "minor"], schemaMessage("The amount unit is major or minor."))
      .meta({ description: "With minor, amounts that have no decimals are in cents: 1250 is 12.50" }),
    fees: z
      .enum(["included", "added"], schemaMessage("Fees are included or added."))
      .meta({ description: "Whether a fee column is already included in the amount, or is added to it" }),
    marks: z
      .record(
        text(400),
        z.enum(["keep", "refund", "skip"], schemaMessage("A mark means keep, refund or skip.")),
      )
      .refine(
        (marks) => Object.keys(marks).length <= MAX_MARKS,
        schemaMessage("Give at most {most, number} marks.", { most: MAX_MARKS }),
      )
      .meta({ description: 'What to do with the rows that have a text in a column, by "Header: text"' }),
    forget: z.boolean().meta({ description: "Sets aside the answers remembered from your earlier imports" }),
  })
  .partial();

export type StatementOptions = z.output<typeof statementOptionsSchema>;
export type ColumnNames = NonNullable<StatementOptions["columns"]>;
export type DateOrder = NonNullable<StatementOptions["dateOrder"]>;
export type SpendIs = NonNullable<StatementOptions["spendIs"]>;
export type DecimalMark = NonNullable<StatementOptions["decimalMark"]>;

export type AmountUnit = NonNullable<StatementOptions["amountUnit"]>;
export type Marks = NonNullable<StatementOptions["marks"]>;
export type Fees = NonNullable<StatementOptions["fees"]>;

/** What a person said when they last imported a file of one layout. */
export const answersSchema = statementOptionsSchema.omit({ forget: true }).extend({
  /** Their `spendIs` went against what the file suggested, and so does again. */
  overrulesSign: z.boolean().optional(),
});
export type Answers = z.output<typeof answersSchema>;

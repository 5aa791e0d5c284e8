import { z } from "zod";
import { orSay } from "@/lib/language/or-say";
import { currencyCode, text } from "@/lib/platform/input";

const header = text(200, orSay("Name a column by its header."));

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
      })
      .partial(),
    dateOrder: z.enum(["dmy", "mdy"], orSay("The date order is dmy or mdy.")),
    currency: currencyCode.meta({ description: "For amounts whose currency the file does not state" }),
    spendIs: z.enum(["positive", "negative"], orSay("Spending is positive or negative.")),
    decimalMark: z.enum([".", ","], orSay("The decimal mark is a point or a comma.")),
  })
  .partial();

export type StatementOptions = z.output<typeof statementOptionsSchema>;
export type ColumnNames = NonNullable<StatementOptions["columns"]>;
export type DateOrder = NonNullable<StatementOptions["dateOrder"]>;
export type SpendIs = NonNullable<StatementOptions["spendIs"]>;
export type DecimalMark = NonNullable<StatementOptions["decimalMark"]>;

import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { ReadingStatus } from "@/prisma/generated/enums";

export const receiptUploadSchema = z.object({
  file: z.file(schemaMessage("Send the receipt as the multipart field `file`.")),
  dateOrder: z.enum(["dmy", "mdy"], schemaMessage("The date order is dmy or mdy.")).optional().meta({
    description: "How to read a date such as 03/04, where the receipt does not show",
  }),
});

export const previewQuery = z.object({ page: z.coerce.number().int().min(1).max(1000).default(1) });

const unsure = z.string().nullable();

const markSchema = z
  .object({
    field: z.enum(["total", "date", "merchant", "currency", "tax"]),
    page: z.int(),
    left: z.number(),
    top: z.number(),
    width: z.number(),
    height: z.number(),
  })
  .meta({ description: "Where a value stands, in fractions of that page's preview" });

/** What a currency can be taken from: the paired card transaction, that day's other receipts, or earlier expenses there. */
export const currencySourceSchema = z.enum(["card", "same_day", "merchant"]);

export const receiptViewSchema = z
  .object({
    id: z.string(),
    fileName: z.string(),
    pageCount: z.int(),
    reading: z.object({
      status: z.enum(ReadingStatus),
      total: unsure.meta({ description: "Negative on a credit note or a refund slip" }),
      date: unsure,
      merchant: unsure,
      currency: unsure,
      tax: unsure.meta({ description: "All the tax in the total, with its sign" }),
      taxRates: z.array(
        z.object({ rate: z.string().meta({ description: "A percentage" }), amount: z.string() }),
      ),
      marks: z.array(markSchema),
    }),
    likelyCurrency: z
      .object({ code: z.string(), source: currencySourceSchema })
      .optional()
      .meta({ description: "For its owner, where no currency was read and other evidence agrees on one" }),
  })
  .meta({ id: "Receipt" });

export type ReceiptView = z.output<typeof receiptViewSchema>;
export type Reading = Omit<ReceiptView["reading"], "status">;

export type Mark = z.output<typeof markSchema>;
export type LikelyCurrency = NonNullable<ReceiptView["likelyCurrency"]>;

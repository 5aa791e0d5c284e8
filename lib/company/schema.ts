import { z } from "zod";
import { isCurrencyCode } from "@/lib/money/currencies";
import { text } from "@/lib/platform/input";

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const settingsSchema = z.object({
  name: text(100, "Enter the company's name."),
  currency: z.string().toUpperCase().refine(isCurrencyCode, "Choose an ISO 4217 currency, such as USD."),
  timeZone: z.string().max(64).refine(isTimeZone, "Choose a time zone, such as Europe/Berlin."),
  smallCompany: z.boolean(),
});

export const settingsChangeSchema = settingsSchema.partial();

export const companyViewSchema = z
  .object({
    name: z.string(),
    currency: z.string(),
    currencyDigits: z.int(),
    currencyLocked: z.boolean(),
    timeZone: z.string(),
    smallCompany: z.boolean(),
    categories: z.array(z.string()),
    departments: z.array(z.string()),
  })
  .meta({ id: "Company" });

export type CompanyView = z.output<typeof companyViewSchema>;

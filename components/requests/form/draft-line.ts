import { blankLine } from "@/lib/expenses/drafts/draft-line";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import type { PerDiemDay } from "@/lib/expenses/graph/state";
import type { LineInput } from "@/lib/expenses/model/input-schema";
import { MAX_PER_DIEM_DAYS } from "@/lib/expenses/model/limits";
import { t } from "@/lib/language";
import { currencyOf } from "@/lib/money/currencies";
import type { CompanyView, FieldView } from "@/lib/org/company/schema";
import { Problem } from "@/lib/platform/problem";
import { isNegative, withAmounts, withoutMinus } from "../../ui/read-amounts";

/** A new line's date is only assumed, so a receipt's own may replace it. */
export function newLine(date: string, currency: string): DraftLine {
  return { ...blankLine(date, currency), dateIsAssumed: true };
}

/** A line that has a receipt and no currency, which the person must choose. */
export function lacksCurrency({ currency, allowance }: DraftLine): boolean {
  return !currency && !allowance;
}

/** The fields that a line shows: those in use, and archived ones that it has. */
export function fieldsFor({ fields }: CompanyView, line: Pick<DraftLine, "fields">): FieldView[] {
  return fields.filter(({ archived, name }) => !archived || line.fields?.[name]);
}

/** Nothing that it must have is missing, so it can be shown as one row. */
export function isFinished(company: CompanyView, line: DraftLine): boolean {
  const lacksField = fieldsFor(company, line).some(
    ({ name, requiredFor }) => requiredFor.includes(line.category) && !line.fields?.[name],
  );
  return (
    Boolean((line.allowance ? line.quantity : line.amount) && line.date && line.merchant) &&
    !lacksField &&
    !lacksCurrency(line)
  );
}

/** A refund's amount, tax and personal part are all negative, so they change sign together. */
export function asRefund({ amount, tax, personal }: DraftLine, isRefund: boolean): Partial<DraftLine> {
  const signed = (typed: string): string => (isRefund ? "-" : "") + withoutMinus(typed);
  return {
    amount: signed(amount),
    tax: tax && !tax.includes("%") ? signed(tax) : tax,
    personal: personal && signed(personal),
  };
}

/** A per diem's days, as many as were typed. */
export function daysOf({ quantity, days = [] }: DraftLine): PerDiemDay[] {
  const count = /^\d{1,3}$/.test(quantity.trim()) ? Math.min(Number(quantity), MAX_PER_DIEM_DAYS) : 0;
  return Array.from({ length: count }, (_, index) => days[index] ?? {});
}

/** Throws with an error at each number that cannot be read. */
export function toLineInputs(lines: DraftLine[], locale: string): LineInput[] {
  const message = t("Choose the currency.");
  const errors = lines.flatMap((line, index) =>
    lacksCurrency(line) ? [[`lines.${index}.currency`, message]] : [],
  );
  if (errors.length > 0) throw new Problem("invalid", message, Object.fromEntries(errors));
  return withAmounts(locale, null, (read, readNumber) =>
    lines.map((typed, index): LineInput => {
      const {
        amount,
        currency,
        tax,
        personal = "",
        allowance,
        quantity,
        fields = {},
        days: _,
        dateIsAssumed: __,
        currencyFrom: ___,
        ...rest
      } = typed;
      const line = { ...rest, fields };
      const path = `lines.${index}`;
      if (allowance) {
        const days = daysOf(typed);
        const hasDetails = days.some((day) => Object.values(day).some(Boolean));
        return {
          ...line,
          allowance,
          quantity: readNumber(`${path}.quantity`, quantity),
          days: hasDetails ? days : null,
        };
      }
      const signed = (field: string, text: string): string =>
        (isNegative(text) ? "-" : "") + read(`${path}.${field}`, withoutMinus(text), currencyOf(currency));
      const priced = {
        ...line,
        currency,
        amount: signed("amount", amount),
        personal: personal.trim() ? signed("personal", personal) : null,
      };
      if (tax.includes("%")) return { ...priced, taxRate: readNumber(`${path}.tax`, tax.replace("%", "")) };
      return { ...priced, tax: tax.trim() ? signed("tax", tax) : null };
    }),
  );
}

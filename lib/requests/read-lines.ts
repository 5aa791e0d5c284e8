import { v7 as uuid } from "uuid";
import type { Scope } from "@/lib/company/command";
import { type Directory, findNamed, readNamed } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { type Currency, MAX_MINOR_UNITS } from "@/lib/money/amount";
import { priceOf, taxIncluded } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import { readAmount } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { claimCardLines } from "@/lib/statements/card-lines";
import type { Line } from "@/lib/workflow/state";
import type { LineInput } from "./input-schema";

/** A line before its conversion and its cover are worked out. */
export type ProposedLine = Omit<Line, "converted" | "covered">;

type Price = Pick<Line, "amount" | "allowance"> & { currency: Currency };

export function readCategory(
  directory: Directory,
  path: string,
  name: string | null | undefined,
): string | null {
  const offered = directory.categories.filter(({ archived }) => !archived);
  return name ? readNamed(`${path}.category`, offered, name) : null;
}

function readAllowance(
  directory: Directory,
  path: string,
  name: string,
  quantity: LineInput["quantity"],
): Price {
  const allowance = findNamed(directory.allowances, name);
  if (!allowance)
    throw invalidField(
      `${path}.allowance`,
      t("There is no mileage or per diem rate called “{name}”.", { name }),
    );
  if (!quantity) throw invalidField(`${path}.quantity`, t("Enter the distance or the number of days."));
  const { unit, rate } = allowance;
  const amount = priceOf(quantity, rate, directory.currency);
  if (amount === 0 || amount > MAX_MINOR_UNITS) {
    throw invalidField(
      `${path}.quantity`,
      amount === 0 ? t("That comes to nothing.") : t("That comes to too large an amount."),
    );
  }
  return { amount, currency: directory.currency, allowance: { name: allowance.name, unit, rate, quantity } };
}

function readPrice(directory: Directory, path: string, line: LineInput): Price {
  if (line.allowance) return readAllowance(directory, path, line.allowance, line.quantity);
  const currency = line.currency ? currencyOf(line.currency) : directory.currency;
  const amount = readAmount(`${path}.amount`, line.amount ?? "", currency);
  if (amount === 0) throw invalidField(`${path}.amount`, t("The amount must be more than zero."));
  return { amount, currency, allowance: null };
}

function readTax(path: string, { tax, taxRate }: LineInput, { amount, currency }: Price): number | null {
  if (tax && taxRate)
    throw invalidField(`${path}.tax`, t("Give the tax as an amount or as a rate, not both."));
  if (taxRate) return taxIncluded(amount, taxRate);
  const minor = tax ? readAmount(`${path}.tax`, tax, currency) : null;
  if (minor !== null && minor >= amount)
    throw invalidField(`${path}.tax`, t("The tax must be less than the amount."));
  return minor;
}

/** A requester's lines, in minor units and ids. */
export function readLines(directory: Directory, lines: LineInput[]): ProposedLine[] {
  return lines.map((line, index) => {
    const path = `lines.${index}`;
    const price = readPrice(directory, path, line);
    const { code } = price.currency;
    return {
      id: uuid(),
      amount: price.amount,
      claimed: price.amount,
      tax: readTax(path, line, price),
      currency: code,
      rate: code === directory.currency.code ? "1" : null,
      rateSetBy: null,
      date: line.date,
      merchant: line.merchant,
      categoryId: readCategory(directory, path, line.category),
      note: line.note || null,
      paidBy: line.paidBy,
      receiptIds: [...new Set(line.receiptIds)],
      allowance: price.allowance,
    };
  });
}

/** Reads lines that are being submitted, and closes the imported lines that they came from. */
export async function takeLines({ actor, directory }: Scope, lines: LineInput[]): Promise<ProposedLine[]> {
  const proposed = readLines(directory, lines);
  await claimCardLines(actor, lines);
  return proposed;
}

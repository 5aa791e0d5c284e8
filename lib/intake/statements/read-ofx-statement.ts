import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { type SkippedRow, textOf } from "../tables/cells";
import { sliceInTurns } from "../tables/in-turns";
import { MAX_DATA_ROWS, tooManyRows } from "../tables/limits";
import { walkMarkup } from "../tables/walk-markup";
import { entryOfBooking } from "./finish-bookings";
import { finishRows } from "./finish-rows";
import type { StatementOptions } from "./options";
import { isReadable, readDate } from "./read-date";
import type { Entry } from "./read-entry";
import type { StatementReading } from "./reading";
import { type Sign, signedAs } from "./settle-sign";

interface Transaction {
  row: number;
  fields: Map<string, string>;
  statementCurrency: string;
  account: string;
}

const SPENDING_TYPE = /^(DEBIT|POS|ATM|FEE|SRVCHG|CHECK|CASH|DIRECTDEBIT)$/;
const MONEY_BACK_TYPE = /^(CREDIT|DEP|DIRECTDEP|DIV)$/;

export function isOfx(text: string): boolean {
  return /^\s*(OFXHEADER\s*:|<)/i.test(text) && /OFXHEADER|<OFX[\s>]/i.test(text.slice(0, 4096));
}

/** Each transaction is read as the next begins, so that the fields of only one are held. */
async function listEntries(text: string): Promise<(Entry | SkippedRow)[]> {
  const entries: (Entry | SkippedRow)[] = [];
  let last: Transaction | undefined;
  let fields: Map<string, string> | undefined;
  let statementCurrency = "";
  let account = "";
  let hasStatement = false;
  await walkMarkup(sliceInTurns(text), {
    open(element) {
      const name = element.toUpperCase();
      hasStatement ||= name.endsWith("STMTRS");
      if (name === "CURDEF") statementCurrency = "";
      // Inside a transaction, it is the account that a transfer went to.
      if (name === "ACCTID" && !fields) account = "";
      if (name === "STMTTRN") {
        fields = new Map();
        if (last) entries.push(entryOf(last));
        last = { row: entries.length + 1, fields, statementCurrency, account };
        if (last.row > MAX_DATA_ROWS) throw tooManyRows();
      } else fields?.set(name, "");
    },
    text(piece, within) {
      const name = within.toUpperCase();
      if (name === "CURDEF") statementCurrency += piece;
      else if (name === "ACCTID" && !fields) account += piece;
      else fields?.set(name, (fields.get(name) ?? "") + piece);
    },
    close(element) {
      if (element.toUpperCase() === "STMTTRN") fields = undefined;
    },
  });
  if (!hasStatement) throw new Problem("invalid", t("The OFX file holds no bank or card statement."));
  if (last) entries.push(entryOf(last));
  return entries;
}

function entryOf({ row, fields, statementCurrency, account }: Transaction): Entry | SkippedRow {
  const field = (name: string): string => textOf(fields.get(name));
  if (field("CORRECTACTION") === "DELETE") return { row, reason: t("It withdraws an earlier transaction.") };
  // The day of the purchase is the one on the receipt; posting comes later.
  const purchased = field("DTUSER").slice(0, 8);
  const booking = {
    date: isReadable(readDate(purchased)) ? purchased : field("DTPOSTED").slice(0, 8),
    // OFX allows either decimal mark and no grouping, so a lone comma marks decimals.
    amount: field("TRNAMT").replace(/^([^.,]*),(\d*)$/, "$1.$2"),
    // Under ORIGCURRENCY, by contrast, the amount has been converted already.
    currency: (fields.has("CURRENCY") && field("CURSYM")) || textOf(statementCurrency),
    merchant: field("NAME") || field("MEMO"),
    kind: field("TRNTYPE").toUpperCase(),
    reference: field("FITID"),
    account,
  };
  return entryOfBooking(booking, row);
}

/** OFX says that spending is negative. The transactions' types show when a bank writes it otherwise. */
function settleOfxSign(entries: Entry[]): Sign {
  const debits = entries.filter(({ kind }) => SPENDING_TYPE.test(kind));
  if (debits.filter(({ amount }) => !amount.negative).length * 2 <= debits.length)
    return signedAs("negative");
  if (entries.some(({ amount }) => amount.negative)) return signedAs("positive");
  return { isSpending: ({ kind }) => !MONEY_BACK_TYPE.test(kind) };
}

export async function readOfxStatement(
  text: string,
  given: StatementOptions,
  defaultCurrency: string,
): Promise<StatementReading> {
  const readings = await listEntries(text);
  const { value: spendIs, isSpending } = given.spendIs
    ? signedAs(given.spendIs)
    : settleOfxSign(readings.filter((reading) => "amount" in reading));
  const conventions = { currency: given.currency ?? defaultCurrency, isSpending };
  const { rows, skipped, currency } = await finishRows(readings, conventions);
  const options = { spendIs, currency: given.currency ?? currency };
  const isAssumed = readings.some((entry) => "amount" in entry && !entry.currencySign);
  const assumedCurrency = isAssumed ? conventions.currency : undefined;
  return { rows, skipped, headers: [], options, questions: [], remembered: [], assumedCurrency };
}

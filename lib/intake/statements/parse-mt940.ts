import mt940js, { type Mt940Transaction } from "mt940js";
import { t } from "@/lib/language";
import type { Problem } from "@/lib/platform/problem";
import { cut, textOf } from "../tables/cells";
import { mapInTurns } from "../tables/in-turns";
import { damaged } from "../tables/limits";

/** One statement of an MT940 file. Its balances are in thousandths. */
export interface Mt940Statement {
  account: string;
  currency: string;
  opening: number;
  closing: number;
  /** The text of each transaction, from its `:61:` up to the next. */
  entries: string[];
}

const BALANCE = /^([DC])\d{6}([A-Z]{3})(\d[\d,]*)/;
// The dates, the mark of a debit or credit, the amount, and the four characters for the kind of transaction.
const ENTRY_START = /^(:61:\d{6}(?:\d{4})?(R?[DC])[A-Z]?(\d[\d,]{0,15})).{0,4}/;

function unreadable(cause: string): Problem {
  return damaged(t("its MT940 statement cannot be read ({cause})", { cause: cut(textOf(cause), 80) }));
}

function thousandthsOf(mark: string, digits: string): number {
  return Math.round(mt940js.Helpers.Amount.parse(mark, digits) * 1000);
}

function statementOf(text: string): Mt940Statement {
  const field = (tag: string): string => new RegExp(`^:${tag}[FM]?:(.*)`, "m").exec(text)?.[1] ?? "";
  function balance(tag: string): { currency: string; amount: number } {
    const [, mark = "", currency, digits = ""] = BALANCE.exec(field(tag)) ?? [];
    if (!currency) throw damaged(t("its MT940 statement lacks its opening or closing balance"));
    return { currency, amount: thousandthsOf(mark, digits) };
  }
  const [opening, closing] = [balance("60"), balance("62")];
  return {
    account: field("25"),
    currency: opening.currency,
    opening: opening.amount,
    closing: closing.amount,
    entries: text
      .slice(0, text.search(/^:62[FM]?:/m))
      .split(/^(?=:61:)/m)
      .slice(1),
  };
}

/** Leaves out the envelopes and sender's lines that banks put around statements. */
export function splitStatements(text: string): Promise<Mt940Statement[]> {
  const parts = text.replace(/\r\n?/g, "\n").split(/^(?=:20:)/m);
  return mapInTurns(
    parts.filter((part) => part.startsWith(":20:")),
    statementOf,
  );
}

/**
 * The library reads only whole statements that add up, and holds all of their fields at once.
 * So each entry goes to it as a statement of its own, from zero to its amount.
 */
export function parseEntry(entry: string): Mt940Transaction {
  const [, , mark, digits = ""] = ENTRY_START.exec(entry) ?? [];
  if (!mark) throw unreadable(entry);
  const closing = `${thousandthsOf(mark, digits) < 0 ? "D" : "C"}000101XXX${digits}`;
  // The library knows fewer kinds of transaction than banks write, and fewer signs for a numbered field.
  const lines = entry.replace(ENTRY_START, "$1NMSC").replace(/[~^<](?=\d\d)/g, "?");
  try {
    const [statement] = new mt940js.Parser().parse(
      `:20:1\n:25:1\n:28C:1\n:60F:C000101XXX0,\n${lines}:62F:${closing}`,
    );
    return statement?.transactions[0] as Mt940Transaction;
  } catch (error) {
    throw unreadable(error instanceof Error ? error.message : "");
  }
}

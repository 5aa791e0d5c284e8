import { sumOf } from "@/lib/money/arithmetic";
import { textOf } from "../tables/cells";
import { sliceInTurns } from "../tables/in-turns";
import { MAX_DATA_ROWS, tooManyRows } from "../tables/limits";
import { walkMarkup } from "../tables/walk-markup";
import type { Period } from "./balance-check";
import { type Booking, finishBookings } from "./finish-bookings";
import type { StatementReading } from "./reading";

/** An element's text by its path below an entry, a balance or a transaction, such as "BookgDt/Dt". */
type Fields = Map<string, string>;

interface CamtEntry {
  fields: Fields;
  transactions: Fields[];
}

interface CamtStatement {
  fields: Fields;
  balances: Fields[];
  bookings: Booking[];
}

const LONGEST_PATH = 100;

/** CAMT.052 and 054, for part of a day, have the same entries as CAMT.053. */
export function isCamt(text: string): boolean {
  return /^\s*</.test(text) && /<(\w+:)?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)/.test(text.slice(0, 8192));
}

async function listStatements(text: string): Promise<CamtStatement[]> {
  const statements: CamtStatement[] = [];
  const open: { path: string; fields?: Fields }[] = [];
  // Each is made into bookings as it closes, so that the fields of only one are held.
  let entry: CamtEntry | undefined;
  let count = 0;
  /** Starts the fields of an element that has its own. */
  function begin(name: string): Fields | undefined {
    if (!/^(Stmt|Rpt|Ntfctn|Bal|Ntry|TxDtls)$/.test(name)) return undefined;
    const fields: Fields = new Map();
    const statement = statements.at(-1);
    const transactions = entry?.transactions ?? [];
    // An entry's first transaction is the entry itself.
    if (name === "Ntry" || (name === "TxDtls" && transactions.length > 0)) count += 1;
    if (name === "TxDtls") transactions.push(fields);
    else if (name === "Ntry") entry = { fields, transactions: [] };
    else if (name === "Bal") statement?.balances.push(fields);
    else statements.push({ fields, balances: [], bookings: [] });
    if (count > MAX_DATA_ROWS) throw tooManyRows();
    return fields;
  }
  await walkMarkup(sliceInTurns(text), {
    open(name, { Ccy: currency }) {
      const own = begin(name);
      const { path: above = "", fields } = open.at(-1) ?? {};
      const path = (above ? `${above}/${name}` : name).slice(0, LONGEST_PATH);
      open.push(own ? { path: "", fields: own } : { path, fields });
      if (currency) fields?.set(`${path}@Ccy`, currency);
      // The lines of a message are elements of one name.
      if (name === "Ustrd" && fields?.has(path)) fields.set(path, `${fields.get(path)} `);
    },
    text(piece) {
      const { path = "", fields } = open.at(-1) ?? {};
      if (fields && (fields.has(path) || piece.trim())) fields.set(path, (fields.get(path) ?? "") + piece);
    },
    close(name) {
      open.pop();
      const statement = statements.at(-1);
      if (name !== "Ntry" || !entry || !statement) return;
      for (const booking of bookingsOf(entry, statement.fields)) statement.bookings.push(booking);
      entry = undefined;
    },
  });
  return statements;
}

function first(fields: Fields | undefined, ...paths: string[]): string {
  return textOf(paths.map((path) => fields?.get(path)).find(Boolean));
}

function signed(amount: string, indicator: string): string {
  return amount && indicator === "DBIT" ? `-${amount}` : amount;
}

function amountOf(fields: Fields): string {
  return signed(first(fields, "Amt"), first(fields, "CdtDbtInd"));
}

const thousandths = (amount: string): number => Math.round(Number(amount) * 1000);

/** One booking, or one for each payment of a batch whose payments add up to it. */
function bookingsOf({ fields, transactions }: CamtEntry, statement: Fields): Booking[] {
  const status = first(fields, "Sts", "Sts/Cd");
  const indicator = first(fields, "CdtDbtInd");
  // A reversal keeps the parties of the payment that it undoes.
  const party = (indicator === "DBIT") !== /^(true|1)$/.test(first(fields, "RvslInd")) ? "Cdtr" : "Dbtr";
  const names = [`Ultmt${party}`, party].flatMap((role) => [
    `RltdPties/${role}/Nm`,
    `RltdPties/${role}/Pty/Nm`,
  ]);
  const merchantOf = (details?: Fields): string =>
    first(details, ...names, "RmtInf/Ustrd", "AddtlTxInf") || first(fields, "AddtlNtryInf");
  const whole: Booking = {
    date: first(fields, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm").slice(0, 10),
    amount: amountOf(fields),
    currency: first(fields, "Amt@Ccy") || first(statement, "Acct/Ccy"),
    merchant: (transactions.length > 1 && first(fields, "AddtlNtryInf")) || merchantOf(transactions[0]),
    reference: first(fields, "AcctSvcrRef"),
    account: first(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id"),
    pendingAs: status === "BOOK" ? undefined : status,
  };
  const parts = transactions.map((details) => ({
    ...whole,
    amount: signed(first(details, "Amt", "AmtDtls/TxAmt/Amt"), first(details, "CdtDbtInd") || indicator),
    merchant: merchantOf(details),
    reference: "",
  }));
  const addsUp = sumOf(parts, ({ amount }) => thousandths(amount)) === thousandths(whole.amount);
  return parts.length > 1 && addsUp ? parts : [whole];
}

export async function readCamtStatement(text: string, expected: string): Promise<StatementReading> {
  const all: Booking[] = [];
  const periods: Period[] = [];
  for (const { balances, bookings } of await listStatements(text)) {
    const [opening, closing] = [/^(OPBD|PRCD)$/, /^CLBD$/].map((code) =>
      balances.find((balance) => code.test(first(balance, "Tp/CdOrPrtry/Cd"))),
    );
    if (opening && closing) {
      const sum = sumOf(bookings, ({ amount, pendingAs }) => (pendingAs ? 0 : thousandths(amount)));
      periods.push({
        opening: thousandths(amountOf(opening)),
        closing: thousandths(amountOf(closing)),
        sum,
        firstRow: all.length + 1,
      });
    }
    for (const booking of bookings) all.push(booking);
  }
  return finishBookings(all, periods, expected);
}

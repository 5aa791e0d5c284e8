import { listCardLines } from "@/lib/expenses/cards/card-lines";
import { importStatement } from "@/lib/expenses/cards/import-statement";
import { kindsOf } from "./company";

export const DAY = "2026-03-16";

/** Rows are "date,merchant,amount". */
export const csv = (...rows) => new File([["Date,Merchant,Amount", ...rows].join("\n")], "card.csv");

/** Rows are [the bank's id, merchant, amount, date]. */
export function ofx(account, ...rows) {
  const transactions = rows.map(
    ([id, merchant, amount, date = DAY]) =>
      `<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>${date.replaceAll("-", "")}<TRNAMT>-${amount}<FITID>${id}<NAME>${merchant}</STMTTRN>`,
  );
  const from = account ? `<CCACCTFROM><ACCTID>${account}</CCACCTFROM>` : "";
  return new File(
    [
      `OFXHEADER:100\n\n<OFX><CCSTMTRS><CURDEF>USD${from}<BANKTRANLIST>${transactions.join("\n")}</BANKTRANLIST></CCSTMTRS></OFX>`,
    ],
    "card.ofx",
  );
}

export const cardLinesOf = async (person) => (await listCardLines(person, { limit: 100 })).items;

/** Resolves to how many rows were added. */
export const importFile = async (person, file, paidBy = "employee", card = undefined) =>
  (await importStatement(person, { file, paidBy, card })).added;

/** Imports one row, and resolves to it. */
export async function charge(person, paidBy, merchant, amount, card = undefined) {
  await importFile(person, csv(`${DAY},${merchant},${amount}`), paidBy, card);
  return (await cardLinesOf(person)).find((row) => row.merchant === merchant && (!card || row.card === card));
}

/** The line that claims a row. */
export const claiming = ({ id, amount, currency, date, merchant, paidBy }, change = {}) => ({
  amount,
  currency,
  date,
  merchant,
  paidBy,
  cardLineId: id,
  ...change,
});

/** Leaves out the findings that these tests' dates and missing receipts bring. */
export const flagsOf = (request) => kindsOf(request).filter((kind) => kind !== "old_expense");

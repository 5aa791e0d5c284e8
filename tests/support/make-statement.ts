import fc from "fast-check";
import Papa from "papaparse";
import writeXlsxFile from "write-excel-file/node";
import { toDecimal } from "@/lib/money/amount";

const USD = { code: "USD", digits: 2 };
const HEADERS = [
  "Transaction Date",
  "Post Date",
  "Description",
  "Category",
  "Amount",
  "Currency",
  "Transaction ID",
];
const MERCHANTS = [
  ["Café Lumière", "Meals"],
  ["Northwind Air", "Travel"],
  ["Harbour Hotel, Bergen", "Lodging"],
  ["Paper & Ink", "Office"],
  ["City Taxi", "Travel"],
] as const;

/** Purchases through one year, with a refund in every 25 rows. The first is on the 13th, to show the order. */
function makeTransactions(count: number) {
  const random = fc.record({
    cents: fc.integer({ min: 100, max: 250_000 }),
    shop: fc.constantFrom(...MERCHANTS),
    branch: fc.nat(9999),
  });
  return fc
    .sample(random, { seed: 1, numRuns: count, unbiased: true })
    .map(({ cents, shop, branch }, index) => ({
      date: new Date(Date.UTC(2025, 0, 13 + Math.floor((index * 350) / count))),
      merchant: `${shop[0]} #${branch}`,
      category: shop[1],
      cents: index % 25 === 24 ? -cents : cents,
      id: `T${String(index + 1).padStart(9, "0")}`,
    }));
}

type Transaction = ReturnType<typeof makeTransactions>[number];

function toCsv(transactions: Transaction[]) {
  const data = transactions.map(({ date, merchant, category, cents, id }) => {
    const day = date.toISOString().replace(/^(\d+)-(\d+)-(\d+).*/, "$2/$3/$1");
    return [day, day, merchant, category, toDecimal(cents, USD), "USD", id];
  });
  return Buffer.from(Papa.unparse([HEADERS, ...data]));
}

function toXlsx(transactions: Transaction[]) {
  const data = transactions.map(({ date, merchant, category, cents, id }) => {
    return [date, date, merchant, category, cents / 100, "USD", id];
  });
  return writeXlsxFile([HEADERS, ...data], { dateFormat: "mm/dd/yyyy" }).toBuffer();
}

function toOfx(transactions: Transaction[]) {
  const list = transactions.map(({ date, merchant, cents, id }) =>
    [
      "<STMTTRN>",
      `<TRNTYPE>${cents > 0 ? "DEBIT" : "CREDIT"}`,
      `<DTPOSTED>${date.toISOString().slice(0, 10).replaceAll("-", "")}120000[0:GMT]`,
      `<TRNAMT>${toDecimal(-cents, USD)}`,
      `<FITID>${id}`,
      `<NAME>${merchant.replaceAll("&", "&amp;")}`,
      "</STMTTRN>",
    ].join("\r\n"),
  );
  return Buffer.from(
    [
      "OFXHEADER:100\r\nDATA:OFXSGML\r\nVERSION:102\r\nENCODING:UTF-8\r\n",
      "<OFX><CREDITCARDMSGSRSV1><CCSTMTTRNRS><CCSTMTRS><CURDEF>USD<BANKTRANLIST>",
      list.join("\r\n"),
      "</BANKTRANLIST></CCSTMTRS></CCSTMTTRNRS></CREDITCARDMSGSRSV1></OFX>",
    ].join("\r\n"),
  );
}

/** A card statement that needs no options. Each format holds the same transactions, on every call. */
export async function makeStatement(format: "csv" | "xlsx" | "ofx", rows: number): Promise<Uint8Array> {
  return { csv: toCsv, xlsx: toXlsx, ofx: toOfx }[format](makeTransactions(rows));
}

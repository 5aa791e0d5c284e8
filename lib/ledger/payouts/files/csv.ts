import type { TableColumn, TableRow } from "@/lib/intake/tables/table";
import { writeCsvHeader, writeCsvRows } from "@/lib/intake/tables/write-csv";
import { toDecimal } from "@/lib/money/amount";
import type { BankDetails } from "../bank-details";
import type { FileFormat, PayoutDocument } from "./payout-document";

const BANK_HEADERS = [
  "Account holder",
  "IBAN",
  "BIC",
  "Bank",
  "Routing number or bank code",
  "Account number",
  "Account type",
];

const COLUMNS: TableColumn[] = [
  { header: "Reference", kind: "text" },
  { header: "Pay on", kind: "date" },
  { header: "Name", kind: "text" },
  { header: "Email", kind: "text" },
  { header: "Amount", kind: "amount" },
  { header: "Currency", kind: "text" },
  { header: "Requests", kind: "text" },
  { header: "Flags", kind: "text" },
  ...BANK_HEADERS.map((header) => ({ header, kind: "text" as const })),
];

/** A list for payroll or for paying by hand, in any currency, with whichever bank details there are. */
export const csv: FileFormat = {
  extension: "csv",
  mediaType: "text/csv; charset=utf-8",
  obstacleTo: () => null,
  obstacleToPaying: () => null,
  write,
};

/** Without the apostrophe, a spreadsheet drops leading zeros and rounds after the fifteenth digit. */
function keepDigits(code = ""): string {
  return /^\d+(E\d+)?$/.test(code) ? `'${code}` : code;
}

function bankCells(bank: BankDetails | null): TableRow {
  if (!bank) return [];
  if (bank.kind === "iban") return [bank.holder, bank.iban, bank.bic ?? null];
  const account = keepDigits(bank.accountNumber);
  return bank.kind === "us"
    ? [bank.holder, null, null, null, keepDigits(bank.routingNumber), account, bank.accountType]
    : [bank.holder, null, null, bank.bankName, keepDigits(bank.bankCode), account];
}

function write({ payments, payOn, currency }: PayoutDocument): string {
  const rows = payments.map((payment) => [
    payment.reference,
    payOn,
    payment.name,
    payment.email,
    toDecimal(payment.amount, currency),
    currency.code,
    payment.requestNumbers.map((number) => `#${number}`).join(" "),
    payment.flags.join("; "),
    ...bankCells(payment.bank),
  ]);
  return writeCsvHeader(COLUMNS) + writeCsvRows(COLUMNS, rows);
}

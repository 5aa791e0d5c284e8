import type { LedgerAccounts } from "./schema";

/** The accounts that the journal uses besides the categories'. */
export const LEDGER_NAMES: LedgerAccounts = {
  payable: "Owed to employees",
  card: "Company card",
  bank: "Bank",
  tax: "Tax paid",
  uncategorised: "Uncategorised expenses",
};

export const DEFAULT_LEDGER: LedgerAccounts = {
  payable: "2100",
  card: "2200",
  bank: "1000",
  tax: "1400",
  uncategorised: "6000",
};

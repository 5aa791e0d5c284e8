"use server";

import { action } from "@/app/_server/action";
import { setLedgerAccounts } from "@/lib/ledger/journal/accounts";
import { createBatch } from "@/lib/ledger/journal/batches";

export const createBatchAction = action(createBatch);
export const setLedgerAccountsAction = action(setLedgerAccounts);

"use server";

import { action } from "@/app/_server/action";
import { createBatch, setLedgerAccounts } from "@/lib/books/batches";

export const createBatchAction = action(createBatch);
export const setLedgerAccountsAction = action(setLedgerAccounts);

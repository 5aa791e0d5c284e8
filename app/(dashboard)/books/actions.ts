"use server";

import { action } from "@/app/_server/action";
import { setLedgerAccounts } from "@/lib/books/accounts";
import { createBatch } from "@/lib/books/batches";

export const createBatchAction = action(createBatch);
export const setLedgerAccountsAction = action(setLedgerAccounts);

"use server";

import { action } from "@/app/_server/action";
import { correctPayment, returnPayment } from "@/lib/payouts/adjust-payment";
import { cancelPayout, markPayoutPaid } from "@/lib/payouts/close-payout";
import { createPayout } from "@/lib/payouts/create-payout";
import { setPayerAccounts } from "@/lib/payouts/payment-details";

export const correctPaymentAction = action(correctPayment);
export const returnPaymentAction = action(returnPayment);
export const cancelPayoutAction = action(cancelPayout);
export const markPayoutPaidAction = action(markPayoutPaid);
export const createPayoutAction = action(createPayout);
export const setPayerAccountsAction = action(setPayerAccounts);

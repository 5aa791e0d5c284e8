import { storePaymentDetails } from "@/lib/ledger/payouts/payment-details";
import { type PaymentDetails, paymentDetailsChangeSchema } from "@/lib/ledger/payouts/schema";
import type { Person } from "@/lib/org/company/directory";
import { requireWriter } from "@/lib/org/company/permissions";
import { parseInput } from "@/lib/platform/input";
import { confirmIdentity } from "./confirm-identity";

/** Only the person themselves can change where their money goes. A stolen session or token is not enough. */
export async function setPaymentDetails(
  caller: Person,
  input: unknown,
  headers: Headers,
): Promise<PaymentDetails> {
  requireWriter(caller);
  const change = parseInput(paymentDetailsChangeSchema, input);
  if (change.bank !== undefined) await confirmIdentity(caller, change.password, headers);
  return storePaymentDetails(caller, change);
}

import type { Currency } from "@/lib/money/amount";
import { Problem } from "@/lib/platform/problem";
import type { PayerAccounts } from "../bank-details";
import { csv } from "./csv";
import { nacha } from "./nacha";
import { type Payee, type PayoutDocument, totalPaid } from "./payout-document";
import { sepa } from "./sepa";

export type PayoutFormat = "csv" | "sepa" | "nacha";

const formats = { csv, sepa, nacha };

/** Why no such file can be made. Give the `total`, in minor units, once the payments are known. */
export function obstacleTo(
  format: PayoutFormat,
  currency: Currency,
  payer: PayerAccounts,
  total = 0,
): string | null {
  return formats[format].obstacleTo(currency, payer, total);
}

/** Why one payment cannot go into such a file. */
export function obstacleToPaying(format: PayoutFormat, payment: Payee): string | null {
  return formats[format].obstacleToPaying(payment);
}

/** The same document always gives the same bytes. One that meets an obstacle is refused whole. */
export function writePayoutFile(format: PayoutFormat, document: PayoutDocument): File {
  const obstacle = obstacleToWriting(format, document);
  if (obstacle) throw new Problem("invalid", obstacle);
  const { write, extension, mediaType } = formats[format];
  return new File([write(document)], `payout-${document.number}-${document.payOn}.${extension}`, {
    type: mediaType,
    lastModified: Date.parse(document.createdAt),
  });
}

function obstacleToWriting(format: PayoutFormat, document: PayoutDocument): string | null {
  if (document.payments.length === 0) return "The payout has no payments.";
  for (const payment of document.payments) {
    if (!Number.isSafeInteger(payment.amount) || payment.amount <= 0) {
      throw new RangeError(`Payment ${payment.reference} is not a positive number of minor units.`);
    }
  }
  return (
    obstacleTo(format, document.currency, document.payer, totalPaid(document)) ??
    document.payments.map((payment) => obstacleToPaying(format, payment)).find(Boolean) ??
    null
  );
}

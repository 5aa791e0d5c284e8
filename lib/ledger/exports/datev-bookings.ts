import { t } from "@/lib/language";
import { toDecimal } from "@/lib/money/amount";
import { taxIncluded } from "@/lib/money/arithmetic";
import { invalidField } from "@/lib/platform/problem";
import type { BookedPosting } from "../journal/read-batch";
import { contraOf, isCost } from "./balanced-groups";
import { lookUp } from "./cells";
import { plainRow, withComputedTax } from "./computed-tax";
import type { ExportContext } from "./writer";

/** One row, which books both sides. */
export interface DatevBooking {
  posting: BookedPosting;
  /** With the tax, if there is a key. Has a decimal comma and no sign. */
  amount: string;
  side: "S" | "H";
  account: string;
  contraAccount: string;
  taxKey: string | null;
}

function accountOf({ settings }: ExportContext, { accountCode, accountName }: BookedPosting): string {
  const account = lookUp(settings.datevAccounts, accountCode) ?? accountCode;
  // A supplier's or customer's account has one digit more than the general ledger's.
  const most = settings.datevAccountLength + 1;
  if (/^\d+$/.test(account) && Number(account) > 0 && account.length <= most) return account;
  throw invalidField(
    "datevAccounts",
    t(
      "DATEV needs a number of up to {most} digits for the account {accountCode} ({accountName}). Give it one, or change the account length, in Export settings.",
      { most, accountCode, accountName },
    ),
  );
}

function amountOf({ currency }: ExportContext, minor: number): string {
  const [whole, decimals = ""] = toDecimal(Math.abs(minor), currency).split(".");
  const amount = `${whole},${decimals.padEnd(2, "0")}`;
  if (/^\d{1,10},\d\d$/.test(amount)) return amount;
  throw invalidField(
    "format",
    t("DATEV takes amounts of up to ten digits and two decimals, and this period has others."),
  );
}

/** Books postings that add up to zero against one of them, which so needs no row of its own. */
export function datevBookings(context: ExportContext, postings: BookedPosting[]): DatevBooking[] {
  const contra = contraOf(postings);
  const contraAccount = accountOf(context, contra);
  const others = postings.filter((posting) => posting !== contra);
  // Between two costs, a key would not say which of them has the tax.
  const rows = isCost(contra)
    ? others.map(plainRow)
    : withComputedTax(others, {
        // As it was entered: DATEV shows four digits, but other programs that write this format send keys such as 9.
        keyOf: ({ datevKey }) => datevKey,
        agrees: (net, tax, percent) => taxIncluded(net + tax, percent) === tax,
      });
  return (
    rows
      .map(
        ({ posting, amount, tax, taxKey }): DatevBooking => ({
          posting,
          contraAccount,
          taxKey,
          amount: amountOf(context, amount + tax),
          side: amount + tax > 0 ? "S" : "H",
          account: accountOf(context, posting),
        }),
      )
      // An account booked against itself does not move.
      .filter(({ account, taxKey }) => account !== contraAccount || taxKey)
  );
}

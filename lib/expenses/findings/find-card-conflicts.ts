import { phrase, type Text } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { daysBetween } from "@/lib/platform/clock";
import { groupBy } from "@/lib/platform/group-by";
import type { Finding } from "@/lib/policy/core/facts";
import { type CardLine, isBillPayment, isBookedSoonAfter } from "../model/card-line";
import { isSameMerchant, merchantName } from "../model/merchant-names";
import type { ProposedLine } from "../model/record";
import { areNamesAlike } from "../model/spend-key";
import { isWithinTip } from "../model/tips";
import type { CardLinesFor } from "../store/claim-card-lines";
import { type Clue, priceOf, toFinding } from "./evidence";
import { describePurchase } from "./purchase";

const MOST_DAYS_FROM_CHARGE = 7;

/** Whether a line could be this row of a statement. One that claims another row must have its merchant too. */
export function couldBeCharge(line: ProposedLine, row: CardLine): boolean {
  return (
    !line.allowance &&
    line.claimed === row.amount &&
    line.currency === row.currency &&
    isBookedSoonAfter(line.date, row.date) &&
    (!line.cardLineId || (line.date === row.date && areNamesAlike(line.merchant, row.merchant)))
  );
}

/** Whether a typed line could be the bill that this unfiled row paid, with a tip on top. */
export function couldBeBill(line: ProposedLine, row: CardLine): boolean {
  return (
    row.open &&
    !line.allowance &&
    !line.cardLineId &&
    line.currency === row.currency &&
    isWithinTip(line.claimed, row.amount) &&
    isBookedSoonAfter(line.date, row.date) &&
    isSameMerchant(merchantName(line.merchant), merchantName(row.merchant))
  );
}

/** Why a line that asks to be repaid may have been paid by the company already. */
function companyCharge(line: ProposedLine, { claimed, alike }: CardLinesFor): Text | undefined {
  const own = claimed.get(line.cardLineId ?? "");
  const what = describePurchase(line);
  if (own?.companyCard)
    return phrase("{what}, is on the company's card statement, so it is not repaid", { what });
  if (line.wasCompanyPaid || own?.wasCompanyPaid || own?.paidBy === "company")
    return phrase("{what}, asks to be repaid, but was first said to be paid by company card", { what });
  // A claimed row's merchant and date can be typed over, so the bank's are compared.
  const asCharged = own ? { ...line, merchant: own.merchant, date: own.date } : line;
  const twin = alike.find(
    (row) => (row.paidBy === "company" || row.wasCompanyPaid) && couldBeCharge(asCharged, row),
  );
  if (twin)
    return phrase("{what}, asks to be repaid, but a company card paid the same amount at {merchant}", {
      what,
      merchant: twin.merchant,
    });
  const tipped = alike.find((row) => row.paidBy === "company" && couldBeBill(line, row));
  return (
    tipped &&
    phrase("{what}, asks to be repaid, but a company card paid {amount} at {merchant}", {
      what,
      amount: priceOf(tipped),
      merchant: tipped.merchant,
    })
  );
}

/** All of a company card's charge, and of any refund, must be accounted for. Of one's own card, a part may be private. */
function differsFromRow(lines: ProposedLine[], row: CardLine): Text | undefined {
  const [{ merchant, currency }] = lines as [ProposedLine];
  if (isBillPayment(row))
    return phrase("{merchant} looks like a payment of the card's bill, which is no refund", {
      merchant: row.merchant,
    });
  const amount = sumOf(lines, ({ claimed }) => claimed);
  const fits = row.paidBy === "company" || row.amount < 0 ? amount === row.amount : amount <= row.amount;
  if (!fits || lines.some((line) => line.currency !== row.currency)) {
    return phrase("{merchant} claims {amount}, and the card was charged {charged}", {
      merchant,
      amount: priceOf({ amount, currency }),
      charged: priceOf(row),
    });
  }
  const moved = lines.find(({ date }) => Math.abs(daysBetween(date, row.date)) > MOST_DAYS_FROM_CHARGE);
  return (
    moved &&
    phrase("{merchant} is dated {day}, and the card was charged on {charged}", {
      merchant,
      day: { day: moved.date },
      charged: { day: row.date },
    })
  );
}

/** The first of each set of like items. A month of tolls is then compared once for each day. */
function oneOfEach<Item>(items: Item[], featuresOf: (item: Item) => unknown[]): Item[] {
  return [...groupBy(items, (item) => JSON.stringify(featuresOf(item))).values()].map(([first]) => first);
}

function companyCharges(repaid: ProposedLine[], { claimed, alike }: CardLinesFor): (Text | undefined)[] {
  const rows = oneOfEach(
    alike.filter(({ paidBy, wasCompanyPaid }) => paidBy === "company" || wasCompanyPaid),
    ({ date, amount, currency, merchant, paidBy, open }) => [date, amount, currency, merchant, paidBy, open],
  );
  const lines = oneOfEach(repaid, (line) => {
    const own = claimed.get(line.cardLineId ?? "");
    return [
      [
        line.date,
        line.claimed,
        line.currency,
        line.merchant,
        line.wasCompanyPaid,
        !line.allowance,
        !line.cardLineId,
      ],
      own && [own.date, own.merchant, own.paidBy, own.wasCompanyPaid, own.companyCard],
    ];
  });
  return lines.map((line) => companyCharge(line, { claimed, alike: rows }));
}

/** Where a request's lines disagree with what the bank says. */
export function findCardConflicts(lines: ProposedLine[], cardLines: CardLinesFor): Finding[] {
  const toClues = (texts: (Text | undefined)[]): Clue[] =>
    texts.flatMap((evidence) => (evidence ? { evidence } : []));
  const repaid = lines.filter(
    ({ paidBy, amount, personal }) => paidBy === "employee" && amount > (personal ?? 0) && amount > 0,
  );
  const claiming = groupBy(lines, ({ cardLineId }) => cardLineId);
  return [
    ...toFinding("company_card", toClues(companyCharges(repaid, cardLines))),
    ...toFinding(
      "card_mismatch",
      toClues([...cardLines.claimed.values()].map((row) => differsFromRow(claiming.get(row.id) ?? [], row))),
    ),
  ];
}

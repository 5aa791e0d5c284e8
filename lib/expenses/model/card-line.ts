import { sumOf } from "@/lib/money/arithmetic";
import { personOf, type Staff } from "@/lib/org/company/directory";
import { lineAbove } from "@/lib/org/company/org-chart";
import { daysBetween } from "@/lib/platform/clock";
import { groupBy } from "@/lib/platform/group-by";
import { searchWords } from "@/lib/platform/words";
import type { Payer } from "@/prisma/generated/enums";
import { isSameMerchant, type MerchantName, merchantName } from "./merchant-names";
import type { ProposedLine } from "./record";

/** A row of the card_line table, which `prisma/schema.prisma` explains. */
export interface CardLine {
  id: string;
  personId: string | null;
  companyCard: string | null;
  card: string | null;
  statement: string | null;
  reference: string | null;
  date: string;
  amount: number;
  currency: string;
  merchant: string;
  paidBy: Payer;
  wasCompanyPaid: boolean;
  open: boolean;
  requestId: string | null;
}

// A bank books a purchase up to some days later, and its time zone can make that the day before.
export const DAYS_LATER = { least: -1, most: 4 };

export function isBookedSoonAfter(purchased: string, booked: string): boolean {
  const later = daysBetween(purchased, booked);
  return later >= DAYS_LATER.least && later <= DAYS_LATER.most;
}

const BILL_PAYMENT = /\b(payment|pymt|autopay|zahlung|ausgleich|paiement|pago|thanh toan)\b/;

export function isBillPayment({ amount, merchant }: Pick<CardLine, "amount" | "merchant">): boolean {
  return amount < 0 && BILL_PAYMENT.test(searchWords(merchant).join(" "));
}

export function isTypedCharge({ paidBy, cardLineId, allowance }: ProposedLine): boolean {
  return paidBy === "company" && !cardLineId && !allowance;
}

/** The purchases that typed company-card lines could be: each line, and then the parts of each split bill together. */
export function typedBills<Given extends ProposedLine>(lines: Given[]): (Given & { parts: Given[] })[] {
  const typed = lines.filter(isTypedCharge);
  const bills = groupBy(
    typed,
    ({ date, currency, claimed, merchant }) => `${date} ${currency} ${claimed < 0} ${merchant.toLowerCase()}`,
  );
  return [
    ...typed.map((line) => ({ ...line, parts: [line] })),
    ...[...bills.values()]
      .filter((parts) => parts.length > 1)
      .map((parts) => ({ ...parts[0], claimed: sumOf(parts, ({ claimed }) => claimed), parts })),
  ];
}

/** Gives each typed company-card line the open transaction that it is, if one of these is. */
export function linkCharges<Given extends ProposedLine>(lines: Given[], rows: CardLine[]): Given[] {
  const free = groupBy(
    rows.filter(({ open, paidBy }) => open && paidBy === "company"),
    ({ amount }) => amount,
  );
  const links = new Map<Given, string>();
  const names = new Map(rows.map((row) => [row, merchantName(row.merchant)]));
  for (const { claimed, currency, date, merchant, parts } of typedBills(lines)) {
    const candidates: CardLine[] = free.get(claimed) ?? [];
    const name = merchantName(merchant);
    const row = candidates.find(
      (each) =>
        each.currency === currency &&
        isSameMerchant(name, names.get(each) as MerchantName) &&
        isBookedSoonAfter(date, each.date),
    );
    if (!row || parts.some((line) => links.has(line))) continue;
    candidates.splice(candidates.indexOf(row), 1);
    for (const line of parts) links.set(line, row.id);
  }
  return lines.map((line) => (links.has(line) ? { ...line, cardLineId: links.get(line) } : line));
}

/** The people who have left, and whose company-card transactions this person now files: as their manager or, failing one, as finance. */
export function leaversOf(directory: Staff, personId: string): string[] {
  const person = personOf(directory, personId);
  if (!person.canDecide) return [];
  return leaversByFiler(directory).get(personId) ?? [];
}

const knownLeavers = new WeakMap<Staff["people"], Map<string, string[]>>();

/** Worked out once for each change of people. */
function leaversByFiler(directory: Staff): Map<string, string[]> {
  const known = knownLeavers.get(directory.people);
  if (known) return known;
  const leavers = new Map<string, string[]>();
  for (const { id, active } of directory.people.values()) {
    for (const filer of active ? [] : filersFor(directory, id))
      if (!leavers.get(filer)?.push(id)) leavers.set(filer, [id]);
  }
  knownLeavers.set(directory.people, leavers);
  return leavers;
}

/** Who files a holder's company-card transactions. */
export function filersFor(directory: Staff, holderId: string): string[] {
  const filer = [holderId, ...lineAbove(directory, holderId)].find((id) => personOf(directory, id).canDecide);
  return filer ? [filer] : directory.roleHolders.finance;
}

/** Whatever adds, claims or dismisses a person's card transactions holds this lock. */
export function cardLinesLock(personId: string): string {
  return `card lines ${personId}`;
}

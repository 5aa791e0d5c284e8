import { daysBetween } from "@/lib/platform/clock";
import type { Payer } from "@/prisma/generated/enums";

/** A row of the card_line table, which `prisma/schema.prisma` explains. */
export interface CardLine {
  id: string;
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

/** Whatever adds, claims or dismisses a person's card transactions holds this lock. */
export function cardLinesLock(personId: string): string {
  return `card lines ${personId}`;
}

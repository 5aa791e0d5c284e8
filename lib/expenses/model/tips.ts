export const MOST_TIP_PERCENT = 30;

/** Whether a card's charge could be a bill with a tip added, or with none. */
export function isWithinTip(bill: number, charged: number): boolean {
  return charged >= bill && (charged - bill) * 100 <= bill * MOST_TIP_PERCENT;
}

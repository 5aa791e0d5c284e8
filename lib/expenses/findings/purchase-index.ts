import { DAYS_LATER } from "../model/card-line";
import { areOfOneStatement, dayOf, type Purchase } from "./purchase";

const DAYS_TO_BOOK = Array.from(
  { length: DAYS_LATER.most - DAYS_LATER.least + 1 },
  (_, index) => DAYS_LATER.least + index,
);

/** Only the end of `what` may be free text, so that no two keys run together. */
function keyOf({ currency, claimed, date }: Purchase, what: string, daysLater = 0): string {
  return `${currency} ${claimed} ${dayOf(date) + daysLater} ${what}`;
}

const sameRow = (purchase: Purchase): string =>
  keyOf(purchase, `row ${purchase.cardLineId ?? ""} ${purchase.merchant}`);

/** A bank spells a merchant in its own way, which differs even between its files. So its rows match under any name. */
function keysOf(purchase: Purchase): { filed: string[]; sought: string[] } {
  const { merchant, card, cardLineId, isAllowance } = purchase;
  const named = keyOf(purchase, `merchant ${merchant}`);
  if (cardLineId) {
    const onCard = keyOf(purchase, `card ${card}`);
    return {
      filed: [named, onCard, keyOf(purchase, "charged"), sameRow(purchase)],
      sought: [named, onCard, ...DAYS_TO_BOOK.map((days) => keyOf(purchase, "typed", -days))],
    };
  }
  if (isAllowance) return { filed: [named], sought: [named] };
  return {
    filed: [named, keyOf(purchase, "typed")],
    sought: [named, ...DAYS_TO_BOOK.map((days) => keyOf(purchase, "charged", days))],
  };
}

/** The purchases under one key that came from one statement, or that were all typed. */
interface Group<Item> {
  example: Purchase;
  items: Map<string, Item>;
}

/** Finds the purchases that are the same as a given one, without comparing it to each. */
export class PurchaseIndex<Item> {
  private readonly groups = new Map<string, Map<string, Group<Item>>>();

  /** Of like purchases with one `name`, only the first one's item is kept. */
  add(purchase: Purchase, name: string, item: Item): void {
    const source = purchase.cardLineId ? `${purchase.card} ${purchase.statement}` : "";
    for (const key of keysOf(purchase).filed) {
      const bySource = this.groups.get(key) ?? new Map<string, Group<Item>>();
      const group = bySource.get(source) ?? { example: purchase, items: new Map<string, Item>() };
      if (!group.items.has(name)) group.items.set(name, item);
      this.groups.set(key, bySource.set(source, group));
    }
  }

  /** A few lists, each in the order of adding. They may overlap. */
  sameAs(purchase: Purchase): Iterable<Item>[] {
    const under = (key: string): Group<Item>[] => [...(this.groups.get(key)?.values() ?? [])];
    const alike = keysOf(purchase).sought.flatMap(under);
    // Of its own statement, only its own row is the same purchase.
    return [
      ...alike.filter(({ example }) => !areOfOneStatement(purchase, example)),
      ...under(sameRow(purchase)),
    ].map(({ items }) => items.values());
  }
}

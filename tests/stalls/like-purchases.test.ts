import fc from "fast-check";
import { expect, test } from "vitest";
import { PurchaseIndex } from "@/lib/expenses/findings/purchase-index";
import { isBookedSoonAfter } from "@/lib/expenses/model/card-line";
import { addDays } from "@/lib/platform/clock";

/** The rule, stated for one pair. */
function areTheSame(one, other) {
  if (one.claimed !== other.claimed) return false;
  const ofOneCard =
    one.cardLineId && other.cardLineId && one.cardLineId !== other.cardLineId && one.card === other.card;
  if (ofOneCard && one.statement === other.statement) return false;
  const [typed, imported] = one.cardLineId ? [other, one] : [one, other];
  if (!typed.cardLineId && imported.cardLineId && !typed.isAllowance)
    return isBookedSoonAfter(typed.date, imported.date);
  return one.date === other.date && (one.merchant === other.merchant || Boolean(ofOneCard));
}

const toll = {
  currency: "USD",
  claimed: 290,
  date: "2025-03-03",
  merchant: "TOLL",
  cardLineId: null,
  isAllowance: false,
};
const row = (n) => ({
  cardLineId: `row ${n}`,
  card: n % 2 ? "1234" : null,
  statement: n % 4 < 2 ? "March" : null,
});
const purchase = fc
  .tuple(fc.nat(1), fc.nat(6), fc.constantFrom("A", "B"), fc.integer({ min: -5, max: 7 }))
  .map(([claimed, day, merchant, n]) => ({
    ...{ ...toll, claimed, merchant, date: addDays(toll.date, day), isAllowance: n === -1 },
    ...(n >= 0 && row(n)),
  }));
const matches = (index, wanted) => index.sameAs(wanted).flatMap((items) => [...items]);

test("the index finds just what comparing every pair does", () => {
  fc.assert(
    fc.property(fc.array(purchase, { minLength: 30, maxLength: 40 }), (purchases) => {
      const index = new PurchaseIndex();
      for (const [place, each] of purchases.entries()) index.add(each, String(place), place);
      expect(purchases.map((one) => [...new Set(matches(index, one))].sort((a, b) => a - b))).toEqual(
        purchases.map((one) => purchases.flatMap((other, place) => (areTheSame(one, other) ? place : []))),
      );
    }),
    { numRuns: 60 },
  );
});

test("a toll has a match for each earlier request, and not for each of their 500 lines", () => {
  const index = new PurchaseIndex();
  for (let n = 0; n < 2000; n++) index.add(toll, `request ${n % 4}`, n % 4);
  expect(matches(index, toll)).toEqual([0, 1, 2, 3]);
});

test("500 like rows of one statement are passed over together", () => {
  const index = new PurchaseIndex();
  for (let n = 0; n < 500; n++) index.add({ ...toll, ...row(4 * n) }, String(n), n);
  expect(index.sameAs({ ...toll, ...row(2000) })).toEqual([]);
});

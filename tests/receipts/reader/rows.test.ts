import { expect, test, vi } from "vitest";
import { findDoubtfulRegion } from "@/lib/intake/receipts/fields/find-doubtful-region";
import { readPrint } from "@/lib/intake/receipts/read-print";
import { groupRows } from "@/lib/intake/receipts/text/group-rows";
import { readPages } from "@/lib/intake/receipts/text/read-pages";
import { isWithin } from "@/lib/intake/receipts/text/text-box";
import { rowsOf } from "./make-files";

vi.mock("@/lib/intake/receipts/text/read-pages");

const bill = (total: string) =>
  `Maple Diner\n9 Elm Ave, Austin, TX 78701\n05/11/26\nSoup | 20.00\nPie | 31.90\nSubtotal | 51.90\nTax | 4.68\nTotal | ${total}`;
const slip = (total: string) => `Maple Diner\n9 Elm Ave, Austin, TX 78701\nTotal | ${total}`;
const boxesOf = (layout: string) => rowsOf(layout, 0.9).flat();

test("amounts that a crease has lifted by a line go back to their labels", () => {
  const lifted = boxesOf(`Soup | 20.00\nPie | 31.90\n\nSubtotal | 51.90\nTax | 4.68\n\nTotal | 56.58`).map(
    (box) => (box.x > 400 ? { ...box, y: box.y - 14 } : box),
  );
  expect(groupRows(lifted, 1).map((row) => row.map(({ text }) => text).join(" "))).toEqual([
    "Soup 20.00",
    "Pie 31.90",
    "Subtotal 51.90",
    "Tax 4.68",
    "Total 56.58",
  ]);
});

test("where only the sums' labels were found, the second look takes them all in", () => {
  const rows = rowsOf("Soup | 20.00\nPie | 31.90\nTable 4\nGuests 2\nThank you\nSubtotal\nTax\nTotal", 0.9);
  const { place } = findDoubtfulRegion(rows, "USD");
  expect(rows.flat().filter((box) => !isWithin(place, box))).toEqual([]);
});

async function readTwice(first: string, second: string) {
  const page = { page: 1, boxes: boxesOf(first), ocr: { readRest: vi.fn(), readAgain: vi.fn() } };
  page.ocr.readAgain.mockImplementation(() => Object.assign(page, { boxes: boxesOf(second) }));
  vi.mocked(readPages).mockResolvedValue([page]);
  const { total } = await readPrint({}, { today: "2026-12-31" });
  return { total, looks: 1 + page.ocr.readAgain.mock.calls.length };
}

test.each([
  ["a total that adds up is read once", bill("56.58"), "", { total: "56.58", looks: 1 }],
  ["a total that does not add up is read again", bill("6.58"), bill("56.58"), { total: "56.58", looks: 2 }],
  ["two readings that disagree leave a blank", slip("18.00"), slip("73.00"), { total: null, looks: 2 }],
])("%s", async (_name, first, second, expected) => {
  expect(await readTwice(first, second)).toEqual(expected);
});

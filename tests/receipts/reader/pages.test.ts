import { expect, test, vi } from "vitest";
import { readPages } from "@/lib/intake/receipts/text/read-pages";

vi.mock("@/lib/intake/receipts/text/recognize-text", () => ({ recognizeText: async () => ({ boxes: [] }) }));

test("of 200 pages, text is sought on the first 19 and the last, and OCR takes the first 2 and the last", async () => {
  const file = { pageCount: 200, embeddedText: vi.fn(() => []), render: vi.fn() };
  await readPages(file);
  const pagesOf = ({ mock }) => mock.calls.map(([index]) => index);
  expect(pagesOf(file.embeddedText)).toEqual([...Array(19).keys(), 199]);
  expect(pagesOf(file.render)).toEqual([0, 1, 199]);
});

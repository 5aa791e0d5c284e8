// Scores the field rules alone, on receipts that other programs turned into text.
import { extractFields } from "@/lib/intake/receipts/fields/extract-fields";
import { rowsOf } from "../receipts/reader/make-files";
import { labelledReceipts } from "./receipt-labels";

const part = process.argv[2] === "development" ? "development" : "held-out";
const counts = {};
for (const { bytes, hints, fields, judge } of labelledReceipts("texts", part)) {
  const reading = extractFields(rowsOf(bytes.toString().replace(/ {2,}/g, "|"), 0.98), hints);
  for (const field of fields) {
    counts[field] ??= { right: 0, wrong: 0, blank: 0 };
    counts[field][judge(field, reading[field])] += 1;
  }
}
console.table(counts);

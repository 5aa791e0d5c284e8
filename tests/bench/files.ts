import assert from "node:assert/strict";
import { makeStatement } from "../support/make-statement";
import { peakMbDuring } from "../support/memory";
import { seconds } from "./measure";
import { measureReceiptReading } from "./receipt-reading";

/** Previews and imports through the API, each format by a person who has not imported its rows before. */
export async function measureStatements({ product, call, database }) {
  const rows = [];
  for (const [index, format] of ["csv", "xlsx", "ofx"].entries()) {
    const small = {};
    for (const size of [5000, 50_000]) {
      const form = new FormData();
      form.set("file", new Blob([await makeStatement(format, size)]));
      form.set("paidBy", "company");
      const post = (path) => call(["priya", "jonas", "sofia"][index], "POST", path, form);
      const figures = {};
      figures.memory = await peakMbDuring(product.pid(), async () => {
        figures.preview = await seconds(async () =>
          assert.equal((await post("/statements/preview")).rows?.length, size),
        );
        figures.import = await seconds(async () => {
          const { added, alreadyThere } = await post("/statements");
          assert.equal(added + alreadyThere, size);
        });
      });
      for (const [what, ours] of Object.entries(figures)) {
        const growth = small[what] && {
          baseline: small[what],
          ratio: ours / small[what],
          against: "itself at 5,000",
        };
        small[what] ??= ours;
        const unit = what === "memory" ? "peak MB" : "seconds";
        rows.push({
          work: `Statement ${what}, ${size.toLocaleString("en")} rows of ${format}, ${database}`,
          unit,
          ours,
          ...growth,
        });
      }
    }
  }
  return rows;
}

export async function measureReceipts() {
  const result = await measureReceiptReading();
  if (!result) {
    console.error("Receipt reading is left out: ../shared/data is absent.");
    return [];
  }
  const share = (work, count) => ({
    work: `Receipts: ${work}`,
    unit: `% of ${result.receipts}`,
    ours: (100 * count) / result.receipts,
  });
  return [
    share("total right", result.totalRight),
    share("total wrong", result.totalWrong),
    share("date right", result.dateRight),
    share("date wrong", result.dateWrong),
    share("merchant as labelled", result.merchantRight),
    { work: "Receipts: reading one, median", unit: "seconds", ours: result.medianSeconds },
    { work: "Receipts: reading one, slowest", unit: "seconds", ours: result.slowestSeconds },
    { work: "Receipts: the reading process", unit: "peak MB", ours: result.peakMemoryMb },
  ];
}

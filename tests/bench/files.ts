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
  const rows = [];
  for (const set of ["photos", "scans"] as const) {
    const result = await measureReceiptReading(set);
    if (!result) {
      console.error("Receipt reading is left out: ../shared/data is absent.");
      return [];
    }
    for (const [name, reader] of [
      [`Receipt ${set}`, result.ours],
      [`Receipt ${set} in 0.1.0`, result.released],
    ]) {
      const add = (work, unit, ours) => rows.push({ work: `${name}: ${work}`, unit, ours });
      for (const [field, { right, wrong }] of Object.entries(reader.counts)) {
        add(`${field} right`, `of ${result.receipts}`, right);
        add(`${field} wrong`, `of ${result.receipts}`, wrong);
      }
      for (const kind of ["first", "median", "mean"]) {
        add(`reading one, ${kind}`, "seconds", reader.seconds[kind]);
        add(`reading one, ${kind}`, "processor seconds", reader.processorSeconds[kind]);
      }
      add("the reading process", "peak MB", reader.peakMemoryMb);
    }
  }
  return rows;
}

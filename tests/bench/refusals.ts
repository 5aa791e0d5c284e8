import assert from "node:assert/strict";
import { BOMBS } from "../support/bombs";
import { peakMbDuring } from "../support/memory";
import { seconds } from "./measure";

/** How long each refusal takes, and the server's peak memory against what it held just before. */
export async function measureRefusals({ product, credentials }) {
  const rows = [];
  for (const [name, path, make] of BOMBS) {
    const body = await make();
    const baseline = await peakMbDuring(product.pid(), async () => undefined);
    const work = `Refusing ${name}`;
    const ours = await peakMbDuring(product.pid(), async () => {
      const taken = await seconds(async () => {
        const { status } = await product.api(credentials.employee.token, "POST", path, body);
        assert([400, 413, 422].includes(status), `${name}: ${status}`);
      });
      rows.push({ work, unit: "seconds", ours: taken });
    });
    rows.push({ work, unit: "peak MB", ours, baseline, ratio: ours / baseline, against: "itself before" });
  }
  return rows;
}

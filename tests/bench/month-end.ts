import assert from "node:assert/strict";
import { FINANCE, MANAGER, over, rule } from "../support/company";
import { peakMbDuring } from "../support/memory";
import { count, seconds } from "./measure";

const PAYOUT = 5000;
const DRAFT = {
  rules: [
    rule(over("750"), MANAGER),
    rule({ kind: "auto_approved_over", amount: "2000" }, MANAGER),
    rule([over("1300"), { kind: "category", oneOf: ["Travel", "Software"] }], MANAGER, {
      approver: { kind: "managers_manager" },
    }),
    rule(over("1700"), MANAGER, FINANCE),
  ],
};

/** Downloads an export and resolves to its number of line breaks, which in CSV counts its rows. */
export async function exportAll({ url, credentials }, format, signal) {
  const response = await fetch(`${url}/api/v1/exports/requests.${format}`, {
    signal,
    headers: { Authorization: `Bearer ${credentials.finance.token}` },
  });
  assert(response.ok);
  let rows = 0;
  for await (const chunk of response.body)
    for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) rows++;
  return rows;
}

async function figuresOf(site, size) {
  const figures = {};
  for (const format of ["csv", "xlsx"]) {
    figures[`export as ${format}|peak MB`] = await peakMbDuring(site.product.pid(), async () => {
      figures[`export as ${format}|seconds`] = await seconds(async () =>
        assert((await exportAll(site, format)) > (format === "csv" ? size : 0)),
      );
    });
  }
  figures["back-test|seconds"] = await seconds(async () =>
    assert((await site.call("admin", "POST", "/policy/back-test", DRAFT)).tested >= size),
  );
  return figures;
}

/** The long jobs of finance and admins, through the API. */
export async function measureMonthEnd(small, large, size) {
  const [before, after] = [await figuresOf(small, 10_000), await figuresOf(large, size)];
  const at = `At ${count(size)}, ${large.database}`;
  const rows = Object.entries(after).map(([key, ours]) => {
    const [work, unit] = key.split("|");
    return {
      work: `${at}: ${work}`,
      unit,
      ours,
      baseline: before[key],
      ratio: ours / before[key],
      against: "itself at 10,000",
    };
  });
  let held;
  const steps = {
    "list what is payable": async () =>
      (await large.call("finance", "GET", "/payables")).requests.slice(0, PAYOUT).map(({ id }) => id),
    [`make a payout of ${count(PAYOUT)}`]: () =>
      large.call("finance", "POST", "/payouts", { format: "csv", requestIds: held }),
    "mark it paid": async () =>
      assert.equal((await large.call("finance", "POST", `/payouts/${held.id}/paid`)).requestCount, PAYOUT),
  };
  for (const [work, step] of Object.entries(steps)) {
    const ours = await seconds(async () => {
      held = await step();
    });
    rows.push({ work: `${at}: ${work}`, unit: "seconds", ours });
  }
  return rows;
}

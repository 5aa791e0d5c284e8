import assert from "node:assert/strict";
import { compare, seconds, throughput } from "./measure";

const ROUNDS = 5;
const REQUESTS = 200;
const INBOX_READS = 80;
const BULK = 500;

let made = 0;

/** Requests that each need the manager and nobody else. */
export function largeRequests(count) {
  const date = new Date().toISOString().slice(0, 10);
  return Array.from({ length: count }, () => ({
    title: `Trip ${++made}`,
    lines: [{ amount: `${1001 + (made % 8000)}.50`, currency: "USD", date, merchant: `Merchant ${made}` }],
  }));
}

async function round(client) {
  const submit = await throughput(largeRequests(REQUESTS), client.submit);
  assert(submit.results.every(({ status }) => status === "pending"));
  const reads = Array(INBOX_READS).fill();
  const inbox = await throughput(reads, client.inbox);
  const fromThreads =
    client.inboxFromThreads && (await throughput(reads.slice(0, 16), client.inboxFromThreads));
  const decide = await throughput(submit.results, client.approve);
  assert(decide.results.every(({ status }) => status === "approved"));
  const cycle = 1 / (1 / submit.rate + 1 / decide.rate);
  return {
    submit: submit.rate,
    decide: decide.rate,
    cycle,
    inbox: inbox.rate,
    fromThreads: fromThreads?.rate,
  };
}

/** Takes turns, so that both sides meet the same machine. The first round only warms up. */
async function alternate(rounds, ours, stock) {
  const results = { ours: [], stock: [] };
  for (let index = 0; index <= rounds; index++) {
    const turns = Object.entries({ ours, stock });
    for (const [side, run] of index % 2 ? turns : turns.toReversed()) {
      const result = await run();
      if (index > 0) results[side].push(result);
    }
  }
  return results;
}

export async function measureLoop(through, ours, stock, against) {
  const results = await alternate(
    ROUNDS,
    () => round(ours),
    () => round(stock),
  );
  const row = (work, key, stockKey = key, label = against) =>
    compare(
      `${through}: ${work}`,
      "a second",
      results.ours.map((r) => r[key]),
      results.stock.map((r) => r[stockKey]),
      label,
    );
  return [
    row("submit", "submit"),
    row("decide", "decide"),
    row("submit and decide", "cycle"),
    row("inbox of 50", "inbox", "inbox", `${against}, reading one table`),
    ...(stock.inboxFromThreads
      ? [row("inbox of 50", "inbox", "fromThreads", `${against}, reading interrupts`)]
      : []),
  ];
}

export async function measureBulk(ours, stock) {
  const results = await alternate(
    3,
    async () => {
      const { results } = await throughput(largeRequests(BULK), ours.submit);
      const decisions = results.map(({ id, version }) => ({ requestId: id, version, type: "approve" }));
      return (
        BULK /
        (await seconds(async () =>
          assert((await ours.approveAll(decisions)).results.every(({ status }) => status === 200)),
        ))
      );
    },
    async () =>
      (await throughput((await throughput(largeRequests(BULK), stock.submit)).results, stock.approve)).rate,
  );
  return [
    compare(`API: ${BULK} approvals in one call`, "a second", results.ours, results.stock, "stock's resumes"),
  ];
}

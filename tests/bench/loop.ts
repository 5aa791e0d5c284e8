import assert from "node:assert/strict";
import { compare, seconds, throughput } from "./measure";

const WARM_UP_ROUNDS = 2;
const ROUNDS = 5;
const REQUESTS = 300;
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
  const inbox = client.inbox && (await throughput(reads, client.inbox));
  const fromThreads =
    client.inboxFromThreads && (await throughput(reads.slice(0, 16), client.inboxFromThreads));
  const decide = await throughput(submit.results, client.approve);
  assert(decide.results.every(({ status }) => status === "approved"));
  const cycle = 1 / (1 / submit.rate + 1 / decide.rate);
  return {
    submit: submit.rate,
    decide: decide.rate,
    cycle,
    inbox: inbox?.rate,
    fromThreads: fromThreads?.rate,
  };
}

/** Takes turns, so that every side meets the same machine. The first rounds only warm up. */
async function alternate(rounds, sides) {
  const turns = Object.entries(sides);
  const results = Object.fromEntries(turns.map(([side]) => [side, []]));
  for (let index = -WARM_UP_ROUNDS; index < rounds; index++) {
    for (const [side, run] of index % 2 ? turns : turns.toReversed()) {
      const result = await run();
      if (index >= 0) results[side].push(result);
    }
  }
  return results;
}

const FIGURES = [
  ["submit and decide", "cycle"],
  ["submit", "submit"],
  ["decide", "decide"],
  ["inbox of 50", "inbox", "inbox", ", reading one table"],
  ["inbox of 50", "inbox", "fromThreads", ", reading interrupts"],
];

/** Runs each client, and compares the pairs that are named. */
export async function measureLoops(clients, pairs) {
  const results = await alternate(
    ROUNDS,
    Object.fromEntries(Object.entries(clients).map(([name, client]) => [name, () => round(client)])),
  );
  const of = (name, key) => results[name].map((result) => result[key]);
  return pairs.flatMap(([ours, theirs]) =>
    (theirs.startsWith("stock") ? FIGURES : FIGURES.slice(0, 1))
      .filter(([, key, theirKey = key]) => of(theirs, theirKey)[0])
      .map(([work, key, theirKey = key, how = ""]) =>
        compare(`${ours}: ${work}`, "a second", of(ours, key), of(theirs, theirKey), theirs + how),
      ),
  );
}

export async function measureBulk(ours, stock) {
  const results = await alternate(3, {
    ours: async () => {
      const { results } = await throughput(largeRequests(BULK), ours.submit);
      const decisions = results.map(({ id, version }) => ({ requestId: id, version, type: "approve" }));
      return (
        BULK /
        (await seconds(async () =>
          assert((await ours.approveAll(decisions)).results.every(({ status }) => status === 200)),
        ))
      );
    },
    stock: async () =>
      (await throughput((await throughput(largeRequests(BULK), stock.submit)).results, stock.approve)).rate,
  });
  return [
    compare(`API: ${BULK} approvals in one call`, "a second", results.ours, results.stock, "stock's resumes"),
  ];
}

import assert from "node:assert/strict";
import { compare, seconds, throughput } from "./measure";
import { managerOf, requesterFor } from "./teams";

// V8 is still compiling both sides after two.
const WARM_UP_ROUNDS = 5;
const ROUNDS = 5;
const REQUESTS = 384;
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

/** Many people submit, and then their managers approve. */
export async function round(client, atOnce) {
  const inputs = largeRequests(atOnce === 1 ? REQUESTS / 2 : REQUESTS);
  const submit = await throughput(
    inputs.map((input, turn) => ({ input, who: requesterFor(turn) })),
    async ({ input, who }) => ({ who, request: await client.submit(who, input) }),
    atOnce,
  );
  assert(submit.results.every(({ request }) => request.status === "pending"));
  const decide = await throughput(
    submit.results,
    ({ who, request }) => client.approve(managerOf(who), request),
    atOnce,
  );
  assert(decide.results.every(({ status }) => status === "approved"));
  return 1 / (1 / submit.rate + 1 / decide.rate);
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

/** Runs each side, and compares the pairs that are named. A side is a client, or runs its own rounds. */
export async function measureLoops(sides, pairs, atOnce) {
  const names = [...new Set(pairs.flat())];
  const run = (side) => () => (side.round ? side.round(atOnce) : round(side, atOnce));
  const results = await alternate(ROUNDS, Object.fromEntries(names.map((name) => [name, run(sides[name])])));
  return pairs.map(([ours, theirs]) =>
    compare(`${ours}, ${atOnce} at a time`, "cycles a second", results[ours], results[theirs], theirs),
  );
}

export async function measureBulk(ours, baselines) {
  const [who, manager] = [requesterFor(0), managerOf(requesterFor(0))];
  const submitted = async (side) =>
    (await throughput(largeRequests(BULK), (input) => side.submit(who, input))).results;
  const resumes = (side) => async () =>
    (await throughput(await submitted(side), (request) => side.approve(manager, request))).rate;
  const results = await alternate(ROUNDS, {
    ours: async () => {
      const decisions = (await submitted(ours)).map(({ id, version }) => ({
        requestId: id,
        version,
        type: "approve",
      }));
      const approveAll = async () =>
        assert((await ours.approveAll(manager, decisions)).results.every(({ status }) => status === 200));
      return BULK / (await seconds(approveAll));
    },
    ...Object.fromEntries(Object.entries(baselines).map(([name, side]) => [name, resumes(side)])),
  });
  return Object.keys(baselines).map((name) =>
    compare(`API: ${BULK} approvals in one call`, "a second", results.ours, results[name], name),
  );
}

import { setTimeout as sleep } from "node:timers/promises";
import { outcomeOf } from "./caller";
import { APPROVER, PAYERS, REQUESTERS } from "./prepare";
import { randomFor } from "./random";

const GATHER_MS = 300;
const MOST_STEPS = 10;
const RUSH_EVERY = 16;
// Approved at once, by the manager, and by the manager and then finance.
const AMOUNTS = [40, 1500, 1500, 12_000];

/** Gathers what comes for one person within a moment, and sends it as one call. */
function gathering(send) {
  const open = new Map();
  return (who, item) => {
    if (!open.has(who)) {
      const items = [];
      const sent = sleep(GATHER_MS).then(() => {
        open.delete(who);
        return send(who, items);
      });
      open.set(who, { items, sent });
    }
    open.get(who).items.push(item);
    return open.get(who).sent;
  };
}

/** Resolves to a way to play one request from submission on, with people racing each other at each step. */
export function clientsOf(seed: number, call, ledger) {
  /** The comment is unique, and is how the checker finds the move in the history. */
  function newMove(who, type, { id, version }) {
    const move = { who, type, requestId: id, version, comment: `Move ${ledger.moves.length}` };
    ledger.moves.push(move);
    return move;
  }

  async function act(who, type, request, extra = {}) {
    const move = newMove(who, type, request);
    const { version, comment } = move;
    const decides = ["approve", "reject", "send_back"].includes(type);
    const body = { version, comment, ...extra, ...(decides && { type }) };
    const answer = await call(who, "POST", `/requests/${request.id}/${decides ? "decisions" : type}`, body);
    Object.assign(move, { outcome: answer.outcome, toldStatus: answer.body.status });
  }

  const inBulk = gathering(async (who, moves) => {
    const decisions = moves.map(({ requestId, type, version, comment }) => ({
      requestId,
      type,
      version,
      comment,
    }));
    const { body, answerWasLost } = await call(who, "POST", "/decisions", { decisions });
    for (const [index, move] of moves.entries()) {
      const status = body.results?.[index].status ?? 500;
      if (status !== 200 && status !== 409)
        ledger.surprises.push(`${move.comment}, in bulk, answered ${status}`);
      Object.assign(move, { outcome: outcomeOf(status, answerWasLost || !body.results), bulk: true });
    }
  });

  async function markPaid(who, id) {
    ledger.closings.push({ who, id, outcome: (await call(who, "POST", `/payouts/${id}/paid`)).outcome });
  }

  const pay = gathering(async (who, requestIds) => {
    const { outcome, body } = await call(who, "POST", "/payouts", { format: "csv", requestIds });
    ledger.payouts.push({ who, requestIds, outcome, id: body.id });
    if (outcome === "done") await Promise.all(PAYERS.map((payer) => markPaid(payer, body.id)));
    if (outcome !== "unsure") return;
    // They look for the payout that they may have made.
    const { items = [] } = (await call(who, "GET", "/payouts")).body;
    for (const { id, status } of items) if (status === "open") await markPaid(who, id);
  });

  /** Resolves to the request's id, or to nothing if another request has its card line. */
  async function submit(who, content, twice = false) {
    const send = async () => {
      const { status, body } = await call(who, "POST", "/requests", content, {
        "Idempotency-Key": content.title,
      });
      const [{ amount, cardLineId }] = content.lines;
      ledger.submissions.push({
        who,
        title: content.title,
        amount,
        id: body.id,
        lostItsCardLine: Boolean(cardLineId) && status === 409,
      });
      return body.id;
    };
    return (await Promise.all(twice ? [send(), send()] : [send()]))[0];
  }

  /** Imports a statement of one row. Resolves to that row's id. */
  async function importRow(who, { date, merchant, amount }) {
    const form = new FormData();
    form.set("file", new File([`Date,Merchant,Amount\n${date},${merchant},${amount}`], "card.csv"));
    form.set("paidBy", "employee");
    await call(who, "POST", "/statements", form);
    for (let cursor = ""; cursor !== null; ) {
      const { items, nextCursor } = (await call(who, "GET", `/card-lines?limit=100&cursor=${cursor}`)).body;
      const row = items.find((item) => item.merchant === merchant);
      if (row) return row.id;
      cursor = nextCursor;
    }
    ledger.surprises.push(`the row for ${merchant} was imported, and is not listed`);
  }

  /** Pays some or all of a payment by hand, twice at once under one key, and then learns that the bank returned it. */
  async function settleByHand(random, request) {
    const payer = random.pick(PAYERS);
    const { items } = (await call(payer, "GET", `/payouts/${request.payoutId}/payments?limit=100`)).body;
    const { id, amount, requests } = items.find(({ person }) => person === request.requester);
    // Several requests can share a payment, and only its first settles it.
    if (requests[0].id !== request.id || amount.amount === "0.00") return;
    const correction = {
      amount: random.pick([amount.amount, "0.01"]),
      reason: `Correction ${id} ${ledger.corrections.length}`,
    };
    const entry = { ...correction, paymentId: id };
    ledger.corrections.push(entry);
    const send = () =>
      call(payer, "POST", `/payments/${id}/corrections`, correction, {
        "Idempotency-Key": correction.reason,
      });
    entry.statuses = (await Promise.all([send(), send()])).map(({ status }) => status);
    await call(payer, "POST", `/payments/${id}/return`, { reason: "Account closed" });
  }

  /** Now and then, finance closes the books through a day that claims are still coming for, or advances a dollar. */
  async function keepBooks(index: number, through: string) {
    const random = randomFor(seed, `books ${index}`);
    const payer = random.pick(PAYERS);
    if (random.chance(0.2)) {
      const address = `${random.pick(REQUESTERS)}@example.com`;
      const reason = `Advance ${index}`;
      const send = () =>
        call(
          payer,
          "POST",
          `/balances/${address}/advances`,
          { amount: "1.00", reason },
          { "Idempotency-Key": reason },
        );
      if ((await Promise.all([send(), send()])).some(({ outcome }) => outcome === "done"))
        ledger.advances.push(address);
    }
    if (!random.chance(0.25)) return;
    const { outcome, body } = await call(payer, "POST", "/journal/batches", { through });
    if (outcome === "done") ledger.batches.push(body);
  }

  /** Three people each send one purchase twice, all at once, against a budget that has room for one of the six. */
  function rush(index: number) {
    const date = new Date(Date.UTC(2024, -index / RUSH_EVERY)).toISOString().slice(0, 10);
    const lines = [{ amount: "60.00", date, merchant: `School ${index}`, category: "Training" }];
    const senders = REQUESTERS.slice(0, 3).flatMap((who) => [who, who]);
    return Promise.all(senders.map((who, turn) => submit(who, { title: `Rush ${index}.${turn}`, lines })));
  }

  /** What people do to a request, all at the same moment. */
  function nextMoves(random, requester, request, content) {
    if (request.status === "changes_requested") {
      const resubmit = () => act(requester, "resubmit", request, content);
      return random.chance(0.3) ? [resubmit(), resubmit()] : [resubmit()];
    }
    if (request.status === "pending") {
      // Whoever approves may not pay.
      const holder = request.waitingOn
        .map((address) => address.split("@")[0])
        .find((who) => !PAYERS.includes(who));
      if (!holder) return [];
      const type = random.pick([
        "approve",
        "approve",
        "approve",
        "approve",
        "approve",
        "reject",
        "send_back",
      ]);
      const bulk = type !== "send_back" && random.chance(0.3);
      const first = bulk ? inBulk(holder, newMove(holder, type, request)) : act(holder, type, request);
      if (random.chance(0.6)) return [first];
      const rival = random.pick(["approve", "approve", "reject", "withdraw"]);
      const delay = sleep(bulk ? GATHER_MS / 2 + random.below(GATHER_MS / 2) : 0);
      return [first, delay.then(() => act(rival === "withdraw" ? requester : holder, rival, request))];
    }
    if (request.status === "paid")
      return !request.paidByHand && random.chance(0.8) ? [settleByHand(random, request)] : [];
    if (request.status !== "approved" && request.status !== "rejected") return [];
    const payers = request.status === "approved" ? PAYERS.slice(0, random.pick([0, 1, 1, 1, 2])) : [];
    const moves = payers.map((payer) => pay(payer, request.id));
    if (random.chance(0.15))
      moves.push(sleep(random.below(GATHER_MS)).then(() => act(APPROVER, "reopen", request)));
    // A rejected request's card line is free, to be claimed afresh or taken back by a reopening.
    if (request.status === "rejected" && content.lines[0].cardLineId && request.version === 2)
      moves.push(
        act(APPROVER, "reopen", request),
        submit(requester, { ...content, title: `${content.title}, filed again` }),
      );
    return moves;
  }

  return async function play(index: number) {
    if (index % RUSH_EVERY === 0) await rush(index);
    const random = randomFor(seed, `request ${index}`);
    const requester = random.pick(REQUESTERS);
    const amount = `${random.pick(AMOUNTS) + random.below(500)}.00`;
    // Later requests are for later days, so that there is always another day to close.
    const daysAgo = Math.max(1, 50 - Math.floor(index / 4));
    const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
    const content = { title: `Request ${index}`, lines: [{ amount, date, merchant: `Shop ${index}` }] };
    const sends = [content];
    if (random.chance(0.25)) {
      content.lines[0].cardLineId = await importRow(requester, content.lines[0]);
      sends.push({ ...content, title: `${content.title}, from another tab` });
    }
    const twice = random.chance(0.2);
    const ids = await Promise.all(sends.map((sent) => submit(requester, sent, twice)));
    const id = ids.find(Boolean);
    const winner = sends[ids.indexOf(id)];
    await keepBooks(index, date);
    // Some are left waiting, so that there are paused threads to check.
    for (let step = 0; id && step < MOST_STEPS && random.chance(0.93); step++) {
      const { body } = await call(requester, "GET", `/requests/${id}`);
      const moves = nextMoves(random, requester, body, winner);
      if (moves.length === 0) return;
      await Promise.all(moves);
    }
  };
}

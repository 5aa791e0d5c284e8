// Nothing in this folder imports the product, so a fault there cannot hide itself here.

import { checkBalances } from "./balances";
import { checkCardLines } from "./card-lines";
import { checkChains } from "./chains";
import { checkMoves, checkSteps, checkSubmissions } from "./commands";
import { checkAdvances, checkBatches, checkLedger } from "./ledger";
import { checkMail, checkWebhooks } from "./notifications";
import { checkPayments } from "./payments";
import { checkQuestions } from "./questions";
import { readStored } from "./read-stored";
import { checkBudgetsSeen, checkDuplicatesSeen } from "./rushes";
import { checkThreads } from "./threads";

const CHECKS = {
  "Servers stay up and answer clearly": ({ ledger }) => ledger.surprises,
  "Each submission is stored once": checkSubmissions,
  "Each acknowledged move is stored once": checkMoves,
  "One answer for each step": checkSteps,
  "Nothing is paid twice": checkPayments,
  "Nobody is paid more than they are owed": checkBalances,
  "The ledger agrees with requests and reports": checkLedger,
  "Nothing lands in a closed batch": checkBatches,
  "An advance is netted off once": checkAdvances,
  "A card line is in one live request": checkCardLines,
  "Requests sent at once see each other's duplicates": checkDuplicatesSeen,
  "Requests sent at once share a budget": checkBudgetsSeen,
  "Cards match paused threads": checkThreads,
  "An agent's question is answered once": checkQuestions,
  "Chains verify": checkChains,
  "Mail arrives": checkMail,
  "Webhook calls arrive": checkWebhooks,
};

const count = (items, holds) => items.filter(holds).length;
const repeats = (messages) => messages.length - new Set(messages.map(({ id }) => id)).size;

/** Compares what clients were told, and what receivers got, with what is stored. */
export async function check(database, ledger, received) {
  const stored = await readStored(database);
  const violations: string[] = [];
  for (const [name, run] of Object.entries(CHECKS)) {
    for await (const found of run({ database, ledger, ...received, ...stored }))
      violations.push(`${name}: ${found}`);
  }
  const counts = {
    requests: stored.requests.length,
    movesDone: count(ledger.moves, ({ outcome }) => outcome === "done"),
    movesInBulk: count(ledger.moves, ({ outcome, bulk }) => outcome === "done" && bulk),
    reopenings: count(stored.events, ({ type }) => type === "reopen"),
    movesRefused: count(ledger.moves, ({ outcome }) => outcome === "refused"),
    movesUnsure: count(ledger.moves, ({ outcome }) => outcome === "unsure"),
    cardLinesRefused: count(ledger.submissions, ({ lostItsCardLine }) => lostItsCardLine),
    settledByHand: count(stored.events, ({ type }) => type === "paid_by_hand"),
    batches: ledger.batches.length,
    advances: ledger.advances.length,
    questionsAnswered: count(stored.interrupts, ({ status }) => status === "answered"),
    retries: ledger.retries,
    paid: count(stored.requests, ({ status }) => status === "paid"),
    paused: count(stored.requests, ({ interruptId }) => interruptId),
    events: stored.events.length,
    mails: received.mails.length,
    mailsRepeated: repeats(received.mails),
    webhookCalls: received.calls.length,
    webhookCallsRepeated: repeats(received.calls),
  };
  return { violations, counts };
}

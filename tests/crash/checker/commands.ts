import { indexBy } from "./read-stored";

const MOVES = ["approve", "reject", "send_back", "resubmit", "withdraw", "reopen"];

export const isMove = ({ type }) => MOVES.includes(type);

/** How many times a command may be stored, by what its client was told. */
export const ALLOWED = { done: [1], refused: [0], unsure: [0, 1] };

/** Where a command left its request, which the last of its events tells. */
export const statusAfter = (history, event) =>
  history.slice(history.indexOf(event)).find(({ data }) => data.standing)?.data.standing.status;

export function* checkSubmissions({ ledger, requests, accountOf }) {
  const titled = indexBy(requests, ({ title }) => title);
  for (const { who, title, amount, id, lostItsCardLine } of ledger.submissions) {
    const [request, ...others] = titled(title);
    if (lostItsCardLine) {
      // Its twin under the same key may have come a moment later, when the card line was free again.
      if (request && !ledger.submissions.some((twin) => twin.id === request.id))
        yield `${title} was refused, and is stored`;
    } else if (!request || others.length > 0) yield `${title} is stored ${titled(title).length} times`;
    else if (request.id !== id || accountOf(request.requesterId) !== who || request.total !== amount * 100)
      yield `${title} is not stored as it was sent and acknowledged`;
  }
  const sent = new Set(ledger.submissions.map(({ title }) => title));
  for (const { title } of requests) if (!sent.has(title)) yield `nobody submitted ${title}`;
}

export function* checkMoves({ ledger, events, historyOf, accountOf }) {
  const stored = events.filter(isMove);
  const commented = indexBy(stored, ({ data }) => data.comment);
  for (const { who, type, requestId, version, comment, outcome, toldStatus, bulk } of ledger.moves) {
    const found = commented(comment);
    if (!ALLOWED[outcome].includes(found.length))
      yield `${comment} was ${outcome}, and is stored ${found.length} times`;
    const [event] = found;
    if (!event) continue;
    const history = historyOf(requestId);
    if (event.requestId !== requestId || event.type !== type || accountOf(event.actorId) !== who)
      yield `${comment} is not stored as it was sent`;
    else if (history.filter(isMove).indexOf(event) + 1 !== version)
      yield `${comment} answered version ${version}, and was applied to another`;
    else if (outcome === "done" && !bulk && statusAfter(history, event) !== toldStatus)
      yield `${comment} was told ${toldStatus}, and left its request ${statusAfter(history, event)}`;
  }
  const sent = new Set(ledger.moves.map(({ comment }) => comment));
  for (const { id, data } of stored) if (!sent.has(data.comment)) yield `nobody asked for event ${id}`;
}

export function* checkSteps({ ledger, requests, historyOf }) {
  const movesOn = indexBy(ledger.moves, ({ requestId }) => requestId);
  for (const { id, title, version } of requests) {
    const stored = historyOf(id).filter(isMove);
    if (stored.length !== version - 1)
      yield `${title} is at version ${version} after ${stored.length} answers`;
    const won = movesOn(id).filter(({ outcome }) => outcome === "done");
    if (new Set(won.map((move) => move.version)).size < won.length)
      yield `two clients were told that they answered the same step of ${title}`;
    // Only a payout refuses a move on the current version, and only a reopening.
    for (const move of movesOn(id))
      if (move.version >= version && move.type !== "reopen")
        yield `step ${move.version} of ${title} was answered by ${move.comment}, and still waits`;
  }
}

import { ALLOWED } from "./commands";
import { indexBy, rowsOf } from "./read-stored";

const keyOf = ({ requestIds }) => requestIds.toSorted().join();

export async function* checkPayments({ database, ledger, requests, historyOf, accountOf }) {
  const items = await rowsOf(
    database,
    `SELECT "requestId", "payoutId", item.amount, live FROM payment_item item JOIN payment ON payment.id = "paymentId"`,
  );
  const itemsIn = indexBy(items, ({ payoutId }) => payoutId);
  const payouts = (
    await rowsOf(database, `SELECT id, status, total, "createdById", "closedById" FROM payout`)
  ).map((payout) => ({ ...payout, requestIds: itemsIn(payout.id).map(({ requestId }) => requestId) }));
  const payoutWith = indexBy(payouts, ({ id }) => id);

  const itemsFor = indexBy(items, ({ requestId }) => requestId);
  const isPaid = (item) => payoutWith(item?.payoutId)[0]?.status === "paid";
  for (const { id, title, status, total, payoutId, paidByHand } of requests) {
    const [item, ...more] = itemsFor(id).filter(({ live }) => live);
    const paid = isPaid(item);
    const timesPaid = historyOf(id).filter(({ type }) => type === "paid").length;
    if (more.length > 0) yield `${title} is in ${more.length + 1} payouts`;
    if ((item?.payoutId ?? null) !== payoutId) yield `${title} names a payout that does not hold it`;
    if (timesPaid !== itemsFor(id).filter(isPaid).length)
      yield `the history of ${title} has it paid ${timesPaid} times`;
    if (item ? status !== (paid ? "paid" : "approved") : status === "paid")
      yield `${title} is ${status}, which its payouts do not bear out`;
    if (item && paidByHand === 0 && item.amount !== total)
      yield `${title} comes to ${total}, and ${item.amount} is paid`;
  }

  for (const asked of ledger.payouts) {
    if (asked.outcome === "done" && payoutWith(asked.id).map(keyOf).join(" ") !== keyOf(asked))
      yield `payout ${asked.id} is not stored as it was acknowledged`;
  }
  const askedFor = indexBy(ledger.payouts, keyOf);
  for (const payout of payouts) {
    const mayBeIt = ({ who, outcome, id }) =>
      who === accountOf(payout.createdById) && (outcome === "unsure" || id === payout.id);
    if (!askedFor(keyOf(payout)).some(mayBeIt)) yield `nobody was told of payout ${payout.id}`;
  }

  const closingsOf = indexBy(ledger.closings, ({ id }) => id);
  for (const { id, status, closedById } of payouts) {
    const done = closingsOf(id).filter(({ outcome }) => outcome === "done");
    const closers = closingsOf(id).filter(({ outcome }) => ALLOWED[outcome].includes(1));
    if (done.length > 1) yield `${done.length} clients were told that they marked payout ${id} paid`;
    const closed =
      status === "paid" &&
      (done.length > 0 ? done : closers).some(({ who }) => who === accountOf(closedById));
    if (closingsOf(id).length > 0 ? !closed : status !== "open")
      yield `payout ${id} is ${status}, which is not what its clients were told`;
  }

  const [{ booked, made }] = await rowsOf(
    database,
    `SELECT (SELECT count(*) FROM journal_entry WHERE kind = 'payment') AS booked,
       (SELECT count(*) FROM payment JOIN payout ON payout.id = "payoutId" WHERE status = 'paid') AS made`,
  );
  if (booked !== made) yield `${made} payments were made, and ${booked} are in the journal`;
}

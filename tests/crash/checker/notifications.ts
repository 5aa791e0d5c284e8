import { isMove } from "./commands";
import { indexBy, rowsOf } from "./read-stored";

const distinctIds = (messages) => new Set(messages.map(({ id }) => id)).size;

function* checkDeliveries(deliveries, messages) {
  const arrived = new Set(messages.map(({ id }) => id));
  for (const { id, status, error } of deliveries) {
    if (status === "pending" || status === "failed") yield `delivery ${id} is still ${status} (${error})`;
    if (status === "sent" && !arrived.has(id)) yield `delivery ${id} is logged as sent, and never arrived`;
    arrived.delete(id);
  }
  for (const id of arrived) yield `${id} arrived, and no command that committed sent it`;
}

/** A mail may leave out what was settled before it was sent. These never were. */
function leastMails({ requesterId, status, holders }, history, personId) {
  // Whoever reopens a request may get a card by it, and is not told of their own action.
  const ownDoing = history.findLast(isMove)?.actorId === personId;
  if (personId !== requesterId) return Number(holders.includes(personId) && !ownDoing);
  const waits = Number(status === "changes_requested");
  const lasting = history.filter(({ type }) => type === "paid" || type === "reopen").length;
  const decided = ["approved", "paid", "rejected"].includes(status) && history.some(isMove);
  return waits + lasting + Number(decided);
}

export async function* checkMail({ database, deliveries, mails, requests, people, historyOf }) {
  yield* checkDeliveries(
    deliveries.filter(({ channel }) => channel === "mail"),
    mails,
  );
  const mentions = mails.flatMap(({ id, to, text }) =>
    [...text.matchAll(/\/requests\/([\da-f-]{36})$/gm)].map(([, requestId]) => ({
      id,
      key: `${to} ${requestId}`,
    })),
  );
  const mailsAbout = indexBy(mentions, ({ key }) => key);
  const notificationsOf = indexBy(
    await rowsOf(database, `SELECT "personId", "requestId" FROM notification`),
    ({ personId, requestId }) => `${personId} ${requestId}`,
  );
  for (const request of requests) {
    for (const { id, email } of people) {
      const got = distinctIds(mailsAbout(`${email} ${request.id}`));
      const least = leastMails(request, historyOf(request.id), id);
      const most = notificationsOf(`${id} ${request.id}`).length;
      if (got < least) yield `${email} got ${got} mails about ${request.title}, and ${least} were due`;
      if (got > most) yield `${email} got a repeat about ${request.title} under a new id`;
    }
  }
}

export function* checkWebhooks({ deliveries, calls, requests, historyOf }) {
  yield* checkDeliveries(
    deliveries.filter(({ channel }) => channel === "webhook"),
    calls,
  );
  const callsAbout = indexBy(
    calls.map(({ id, body }) => ({ id, data: JSON.parse(body).data })),
    ({ data }) => data.id,
  );
  for (const { id, title } of requests) {
    const history = historyOf(id);
    const due = [];
    let version = 0;
    for (const event of history) {
      if (event.type === "submitted" || isMove(event)) version++;
      const standing = event.data.standing && `${version} ${event.data.standing.status}`;
      if (standing && standing !== due.at(-1)) due.push(standing);
    }
    const byId = new Map(callsAbout(id).map(({ id, data }) => [id, `${data.version} ${data.status}`]));
    const got = [...byId.values()];
    if (due.sort().join() !== got.sort().join())
      yield `${title} was announced as [${got}], and went through [${due}]`;
  }
}

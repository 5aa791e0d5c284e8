import { type EventType, owedFor, type RequestRecord, receiptsOf } from "@/lib/expenses/model/record";
import { readReceipts } from "@/lib/expenses/store/read-receipts";
import type { Additions, RequestsChanged } from "@/lib/expenses/store/save-requests";
import { EMPTY_CHAIN, extendChain } from "./chain";
import { eventWrite } from "./event-write";

const DECISIONS: EventType[] = ["approve", "edit", "reject", "send_back", "auto_approved"];

/** What a decision was about, in minor units. */
function snapshot(
  { title, version, policyVersion, total, currency, lines }: RequestRecord,
  hashes: Map<string, string>,
): object {
  return {
    ...{ title, version, policyVersion, total, currency },
    lines: lines.map(
      ({
        id,
        merchant,
        date,
        amount,
        tax,
        currency,
        rate,
        converted,
        paidBy,
        categoryId,
        note,
        receiptIds,
      }) => ({
        ...{ id, merchant, date, amount, tax, currency, rate, converted, paidBy, categoryId, note },
        receipts: receiptIds.map((receiptId) => hashes.get(receiptId)),
      }),
    ),
  };
}

/**
 * Links each change's events onto its request's chain. A decision binds what its author saw, and the
 * last event of a change tells where that left the request, which is how reports look back.
 */
export async function chainRequests({ changes, at }: RequestsChanged): Promise<Additions> {
  const decided = changes.filter(({ events }) => events.some(({ type }) => DECISIONS.includes(type)));
  const receipts = await readReceipts(receiptsOf(decided.flatMap(({ after }) => after.lines)));
  const hashes = new Map(receipts.map(({ id, hash }) => [id, hash]));
  const chains = changes.map(({ before, after, events }) =>
    extendChain(
      before ?? EMPTY_CHAIN,
      events.map(({ type, actorId, data }, index) => ({
        requestId: after.id,
        ...{ type, actorId, at },
        data: {
          ...data,
          ...(DECISIONS.includes(type) && { seen: snapshot(actorId && before ? before : after, hashes) }),
          ...(index === events.length - 1 && {
            standing: { status: after.status, total: after.total, owed: owedFor(after) },
          }),
        },
      })),
    ),
  );
  return {
    writes: { events: eventWrite(chains.flatMap(({ links }) => links)) },
    columns: chains.map(({ eventCount, chainHead }) => ({ eventCount, chainHead })),
  };
}

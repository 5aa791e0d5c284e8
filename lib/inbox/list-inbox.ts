import { z } from "zod";
import type { Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { presentRequest } from "@/lib/requests/present-request";
import { selectRequests } from "@/lib/requests/read-requests";
import type { Card, RequestRecord } from "@/lib/requests/record";
import { type CardView, inboxQuery } from "./schema";

// Waiting cards come oldest first, so that a new one never moves those above it.
const TABS = {
  waiting: { where: "open", time: "askedAt", after: ">", order: "ASC" },
  decided: { where: `"answeredAt" IS NOT NULL`, time: "answeredAt", after: "<", order: "DESC" },
} as const;

const keySchema = z.tuple([z.iso.datetime().refine((time) => time >= "1970"), z.guid()]);

function presentCard(scope: Scope, record: RequestRecord): CardView {
  const card = record.cards.find(({ personId }) => personId === scope.actor.id) as Card;
  const request = presentRequest(scope, record);
  return {
    requestId: request.id,
    version: request.version,
    question: request.question,
    allowed: request.allowed.filter((action) => record.pause?.allowed.some((answer) => answer === action)),
    askedAt: new Date(card.askedAt).toISOString(),
    answer: card.answer,
    answeredAt: card.answeredAt && new Date(card.answeredAt).toISOString(),
    request,
  };
}

export async function listInbox(caller: Person, input: unknown): Promise<Page<CardView>> {
  const { cursor, limit, tab } = parseInput(inboxQuery, input);
  const { where, time, after, order } = TABS[tab];
  const key = `"${time}" ${order}, "requestId" ${order}`;
  const requests = await selectRequests(
    `(SELECT * FROM card WHERE "personId" = $1 AND ${where}
        AND ($3::timestamptz IS NULL OR ("${time}", "requestId") ${after} ($3, $4::uuid))
      ORDER BY ${key} LIMIT $2) card
     JOIN request r ON r.id = card."requestId" ORDER BY ${key}`,
    [caller.id, limit + 1, ...(readCursor(cursor, keySchema) ?? [null, null])],
  );
  const scope = { actor: caller, directory: await loadDirectory() };
  const cards = requests.map((request) => presentCard(scope, request));
  return toPage(
    cards,
    limit,
    (card) => [card[time], card.requestId],
    (card) => card,
  );
}

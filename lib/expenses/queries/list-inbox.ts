import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import type { Card, RequestRecord } from "../model/record";
import { selectRequests } from "../store/read-requests";
import { type CardView, inboxQuery } from "./inbox-schema";
import { presentRequests } from "./present-request";
import type { RequestView } from "./view-schema";

// Waiting cards come oldest first, so that a new one never moves those above it.
const TABS = {
  waiting: { where: "open", time: "askedAt", after: ">", order: "ASC" },
  decided: { where: `"answeredAt" IS NOT NULL`, time: "answeredAt", after: "<", order: "DESC" },
} as const;

const keySchema = z.tuple([z.iso.datetime().refine((time) => time >= "1970"), z.guid()]);

function presentCard(viewer: Person, record: RequestRecord, request: RequestView): CardView {
  const card = record.cards.find(({ personId }) => personId === viewer.id) as Card;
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
  const views = await presentRequests({ actor: caller, directory: await loadDirectory() }, requests);
  const cards = requests.map((request, index) => presentCard(caller, request, views[index] as RequestView));
  return toPage(
    cards,
    limit,
    (card) => [card[time], card.requestId],
    (card) => card,
  );
}

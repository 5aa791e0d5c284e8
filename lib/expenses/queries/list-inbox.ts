import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { parseInput } from "@/lib/platform/input";
import { type Page, toPage } from "@/lib/platform/paging";
import type { Card } from "../model/record";
import { pageSizeOf } from "../store/read-requests";
import { type CardView, type Concern, inboxQuery } from "./inbox-schema";
import { type Listed, presentRequests } from "./present-request";
import { selectInbox, selectReopened, TABS } from "./store";
import { concernsOf } from "./triage";

function presentCard(viewer: Person, { record, view: request }: Listed, concerns: Concern[]): CardView {
  const card = record.cards.find(({ personId }) => personId === viewer.id) as Card;
  return {
    requestId: request.id,
    version: request.version,
    question: request.question,
    allowed: request.allowed.filter((action) => record.pause?.allowed.some((answer) => answer === action)),
    concerns,
    askedAt: new Date(card.askedAt).toISOString(),
    answer: card.answer,
    answeredAt: card.answeredAt && new Date(card.answeredAt).toISOString(),
    request,
  };
}

export async function listInbox(caller: Person, input: unknown): Promise<Page<CardView>> {
  const query = parseInput(inboxQuery, input);
  const { tab, limit } = query;
  const requests = await selectInbox(caller, query);
  const listed = await presentRequests({ actor: caller, directory: await loadDirectory() }, requests);
  const reopened = tab === "waiting" ? await selectReopened(requests) : null;
  const cards = listed.map((each) =>
    presentCard(caller, each, reopened ? concernsOf(each, reopened.includes(each.record.id)) : []),
  );
  return toPage(cards, pageSizeOf(requests, limit), (card) => [card[TABS[tab].time], card.requestId]);
}

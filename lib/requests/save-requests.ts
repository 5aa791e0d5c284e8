import { chainRequests } from "@/lib/audit/chain-requests";
import { eventWrite } from "@/lib/audit/event-write";
import { expenseEntries, journalWrite } from "@/lib/books/journal-entries";
import type { Directory } from "@/lib/company/directory";
import { announceToWebhooks } from "@/lib/notifications/announce-to-webhooks";
import { notificationsOf } from "@/lib/notifications/notifications-of";
import { mailNotifications, notificationWrite } from "@/lib/notifications/notify";
import { now } from "@/lib/platform/clock";
import { query, sendLater } from "@/lib/platform/database/database";
import { insertInto, together, type Write } from "@/lib/platform/database/write-together";
import { CHANGES_CHANNEL, requestNotices } from "@/lib/platform/live";
import { tallyWrite } from "@/lib/reports/tallies";
import { cardLineWrite } from "@/lib/statements/claim-card-lines";
import { isWaiting, owedFor, type RequestChange } from "./record";
import { lineWrites, overwrite } from "./save-lines";

const FIXED = ["id", "kind", "requesterId", "currency", "preApprovalId", "policyVersion", "submittedAt"];
// biome-ignore format: a list of columns
const CHANGING = [
  "title", "status", "outcome", "remark", "automatic", "version", "total", "facts", "checkpointId", "interruptId",
  "pause", "reopenCheckpointId", "deciderId", "waitingSince", "dueAt", "missedDeadlines", "stuck", "decidedAt",
  "approverIds", "payoutId", "paidByHand", "payable", "settledAt", "eventCount", "chainHead",
];
const COLUMNS = [...FIXED, ...CHANGING].map((column) => `"${column}"`).join(", ");

// An upsert goes straight to its key, whatever the planner believes.
const SAVE_ROWS = `INSERT INTO request (number, ${COLUMNS})
  SELECT coalesce(nullif(number, 0), nextval('request_number_seq')), ${COLUMNS} FROM json_populate_recordset(null::request, $rows)
  ON CONFLICT (id) DO UPDATE SET ${overwrite(CHANGING)} RETURNING number`;

const CARD_CONFLICT = `ON CONFLICT ("requestId", "personId") DO UPDATE SET ${overwrite(["open", "askedAt", "answer", "answeredAt"])}`;

function rowOf({ after }: RequestChange, at: string): object {
  const owed = owedFor(after) > 0;
  const settledAt = owed || isWaiting(after) ? null : (after.settledAt ?? at);
  return {
    ...after,
    lines: undefined,
    cards: undefined,
    payable: owed && after.payoutId === null,
    settledAt,
  };
}

function cardWrite(changes: RequestChange[]): Write {
  const cards = changes.flatMap(({ before, after }) =>
    after.cards
      .filter((card) => !before?.cards.includes(card))
      .map((card) => ({ ...card, requestId: after.id })),
  );
  return insertInto("card", cards, CARD_CONFLICT);
}

function liveWrite(changes: RequestChange[]): Write {
  return {
    statement: `SELECT pg_notify('${CHANGES_CHANNEL}', notice) FROM json_array_elements_text($rows) notice`,
    rows: changes.flatMap(({ after }) =>
      requestNotices(after.id, [after.requesterId, ...after.cards.map(({ personId }) => personId)]),
    ),
  };
}

/** Writes changes with all that follows from them, in one round trip. A new request gets its number here. */
export async function saveRequests(directory: Directory, changes: RequestChange[]): Promise<void> {
  const [first] = changes;
  if (!first) return;
  const at = now().toISOString();
  const chains = await chainRequests(changes, at);
  const notifications = changes.flatMap((change) => notificationsOf(directory, change));
  const statement = together(
    {
      saved: {
        statement: SAVE_ROWS,
        rows: changes.map((change, index) => ({ ...rowOf(change, at), ...chains[index], links: undefined })),
      },
      ...(await lineWrites(changes)),
      cardLines: cardLineWrite(changes),
      cards: cardWrite(changes),
      events: eventWrite(chains.flatMap(({ links }) => links)),
      notified: notificationWrite(notifications),
      booked: journalWrite(expenseEntries(directory, changes)),
      tallied: tallyWrite(directory, changes),
      announced: liveWrite(changes),
    },
    "SELECT (SELECT max(number) FROM saved) AS number, (SELECT count(*) FROM announced)",
  );
  if (first.before) sendLater(statement);
  else first.after.number = (await query<{ number: number }>(statement)).rows[0]?.number ?? 0;
  await mailNotifications(directory, notifications);
  await announceToWebhooks(directory, changes);
}

import { sql } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import type { Chain } from "../chain";
import { boundBy, type History, type ListedRequest, type StoredEvent } from "./format";
import type { RequestHistory } from "./read-histories";
import type { ZipEntry } from "./write-zip";

interface Receipt {
  id: string;
  ownerId: string;
  fileName: string;
  mediaType: string;
  hash: string;
}

const boundHashes = ({ events }: RequestHistory): string[] =>
  events.flatMap((event) => boundBy(event).receipts);

/** Yields a file of events, and returns how the manifest lists it. */
export function* historyEntry(
  path: string,
  events: StoredEvent[],
  { eventCount, chainHead }: Chain,
): Generator<ZipEntry, History> {
  const content = events.map((event) => `${JSON.stringify(event)}\n`).join("");
  yield { path, content };
  const listed = events.map(({ seq, type, hash }) => ({ seq, type, hash }));
  return { path, sha256: sha256(content), eventCount, chainHead, events: listed };
}

/** Those on its lines now, and those that a decision saw before a resubmission dropped them. */
function receiptsFor(request: RequestHistory, known: ReadonlyMap<string, Receipt>): Receipt[] {
  const ownerId = request.requesterId;
  // A receipt whose row is gone is listed all the same, so that the check misses it.
  const attached = request.receiptIds.map(
    (id) => known.get(id) ?? { id, ownerId, fileName: id, mediaType: "", hash: "" },
  );
  const dropped = new Set(boundHashes(request));
  for (const { hash } of attached) dropped.delete(hash);
  return [...attached, ...[...dropped].flatMap((hash) => known.get(`${ownerId} ${hash}`) ?? [])];
}

/** Yields the requests' files, with one receipt in memory at a time, and returns how the manifest lists them. */
export async function* requestEntries(page: RequestHistory[]): AsyncGenerator<ZipEntry, ListedRequest[]> {
  const rows = await sql<Receipt>(
    `SELECT id, "ownerId", "fileName", "mediaType", hash FROM receipt WHERE id = ANY($1) OR hash = ANY($2) ORDER BY id`,
    [page.flatMap(({ receiptIds }) => receiptIds), page.flatMap(boundHashes)],
  );
  const known = new Map<string, Receipt>();
  for (const row of rows) known.set(row.id, row).set(`${row.ownerId} ${row.hash}`, row);
  const listed: ListedRequest[] = [];
  for (const request of page) {
    const { id, number, title, status, total, events } = request;
    const history = yield* historyEntry(`requests/${number}/events.jsonl`, events, request);
    const receipts: ListedRequest["receipts"] = [];
    for (const receipt of receiptsFor(request, known)) {
      // Never the uploaded name, which could be anything once unzipped.
      const path = `requests/${number}/${receipt.id}.${/\/([a-z]+)$/.exec(receipt.mediaType)?.[1] ?? "bin"}`;
      const [file] = await sql<{ content: Buffer }>(
        `SELECT content FROM receipt_file WHERE "receiptId" = $1 AND page = 0`,
        [receipt.id],
      );
      if (file) yield { path, content: file.content };
      receipts.push({ path, sha256: receipt.hash, name: receipt.fileName });
    }
    listed.push({ id, number, title, status, total, history, receipts });
  }
  return listed;
}

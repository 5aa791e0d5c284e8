import { sql } from "@/lib/platform/database/database";
import { boundBy } from "./format";
import type { RequestHistory } from "./history-store";

export function readCompanyHead(): Promise<{ seq: number | null; versions: number[] }[]> {
  return sql(`SELECT (SELECT max(seq) FROM event WHERE "requestId" IS NULL) AS seq,
       ARRAY(SELECT version FROM policy ORDER BY 1) AS versions`);
}

export interface Receipt {
  id: string;
  ownerId: string;
  fileName: string;
  mediaType: string;
  hash: string;
}

export const boundHashes = ({ events }: RequestHistory): string[] =>
  events.flatMap((event) => boundBy(event).receipts);

export function selectReceipts(page: RequestHistory[]): Promise<Receipt[]> {
  return sql(
    `SELECT id, "ownerId", "fileName", "mediaType", hash FROM receipt WHERE id = ANY($1) OR hash = ANY($2) ORDER BY id`,
    [page.flatMap(({ receiptIds }) => receiptIds), page.flatMap(boundHashes)],
  );
}

export function selectReceiptFile(receipt: Receipt): Promise<{ content: Buffer }[]> {
  return sql(`SELECT content FROM receipt_file WHERE "receiptId" = $1 AND page = 0`, [receipt.id]);
}

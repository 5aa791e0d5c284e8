import { sql } from "@/lib/platform/database/database";

export function insertReceiptFiles(id: string, page: number, content: Uint8Array): Promise<unknown[]> {
  return sql(`INSERT INTO receipt_file ("receiptId", page, content) VALUES ($1, $2, $3)`, [
    id,
    page,
    content,
  ]);
}

import { t } from "@/lib/language";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { cardOwnersFor } from "../cards/card-lines";
import { canSee } from "../model/permissions";
import { previewQuery, type ReceiptView } from "../model/receipt-schema";
import { readReceipts, type StoredReceipt } from "../store/read-receipts";
import { readRequests } from "../store/read-requests";
import { presentOwnReceipts } from "./present-own-receipts";
import { selectFileContent } from "./store";

export const ORIGINAL_PAGE = 0;

/** A receipt is its owner's alone until it is on a request. Then it is seen by whoever sees that. A leaver's goes with their card transaction. */
async function visibleReceipt(caller: Person, id: string): Promise<StoredReceipt> {
  const [receipt] = isUuid(id) ? await readReceipts([id]) : [];
  if (receipt?.ownerId === caller.id) return receipt;
  const links = receipt ? await db().requestReceipt.findMany({ where: { receiptId: receipt.id } }) : [];
  const requests = await readRequests(links.map(({ requestId }) => requestId));
  if (receipt && requests.some((request) => canSee(caller, request))) return receipt;
  const row =
    receipt &&
    (await db().cardLine.findFirst({ where: { receiptId: receipt.id, open: true, paidBy: "company" } }));
  if (row?.personId && cardOwnersFor(await loadDirectory(), caller).includes(row.personId))
    return receipt as StoredReceipt;
  throw new Problem("not_found", t("There is no such receipt, or it is not yours to see."));
}

export async function readReceiptFile(receiptId: string, page: number): Promise<Uint8Array<ArrayBuffer>> {
  const file = await selectFileContent(receiptId, page);
  if (!file) throw new Problem("not_found", t("That page has no preview. Download the original to see it."));
  return file;
}

export async function getReceipt(caller: Person, id: string): Promise<ReceiptView> {
  const [view] = await presentOwnReceipts(caller.id, [await visibleReceipt(caller, id)]);
  return view as ReceiptView;
}

export async function getReceiptOriginal(caller: Person, id: string): Promise<File> {
  const { fileName, mediaType } = await visibleReceipt(caller, id);
  return new File([await readReceiptFile(id, ORIGINAL_PAGE)], fileName, { type: mediaType });
}

export async function getReceiptPreview(caller: Person, id: string, input: unknown): Promise<Blob> {
  const { page } = parseInput(previewQuery, input);
  await visibleReceipt(caller, id);
  return new Blob([await readReceiptFile(id, page)], { type: "image/webp" });
}

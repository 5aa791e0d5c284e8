import { v7 as uuid } from "uuid";
import { t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { assistantOf, type Caller } from "@/lib/org/company/caller";
import { everydayCommand, type Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { allow } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { announceUnfiled, lockCardLines } from "../cards/card-lines";
import type { ListedCardLine } from "../cards/store";
import { submit } from "../commands/submit-request";
import { asTyped, blankLine, isBlank } from "../drafts/draft-line";
import { changeDraft } from "../drafts/drafts";
import { fillFromReceipt } from "../drafts/fill-from-receipt";
import { submissionSchema } from "../model/input-schema";
import { canCopy } from "../model/permissions";
import { presentLine } from "../queries/present-request";
import type { LineView, RequestView } from "../queries/view-schema";
import { presentOwnReceipts } from "../receipts/present-own-receipts";
import { cardLineIdsOf } from "../store/claim-card-lines";
import { readOwnReceipts, readReceipts } from "../store/read-receipts";
import { readRequest, visible } from "../store/read-requests";
import { mergeLine } from "./merge-lines";
import { copySchema, filingSchema, personalSchema } from "./schema";
import { usualCategories } from "./suggest-category";

async function lockOpenRows(scope: Scope, ids: string[]): Promise<ListedCardLine[]> {
  const rows = await lockCardLines(scope, ids);
  if (rows.length < new Set(ids).size)
    throw new Problem("not_found", t("There is no such card transaction."));
  const gone = rows.find(({ open }) => !open);
  if (gone)
    throw new Problem("conflict", t("{merchant} is no longer in Unfiled.", { merchant: gone.merchant }));
  return rows;
}

async function rowsPairedWith(personId: string, receiptIds: string[]): Promise<string[]> {
  const where = { personId, open: true, receiptId: { in: receiptIds } };
  return (await db().cardLine.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

function lineOfRow({ id, date, merchant, paidBy, receiptId, ...row }: ListedCardLine): Omit<LineView, "id"> {
  const receiptIds = receiptId ? [receiptId] : [];
  return {
    ...toMoney(row.amount, currencyOf(row.currency)),
    date,
    merchant,
    paidBy,
    receiptIds,
    cardLineId: id,
  };
}

/** Puts unfiled items in a draft, which it starts if need be. What the draft already has is not added twice. */
export async function fileItems(caller: Person, input: unknown): Promise<{ id: string }> {
  const { draftId, cardLineIds, receiptIds } = parseInput(filingSchema, input);
  return everydayCommand(caller, async (scope) => {
    const { actor, directory } = scope;
    await changeDraft(actor, draftId, async (content) => {
      if (content.kind !== "claim" && cardLineIds.length > 0)
        throw invalidField(
          "draftId",
          t("A card transaction has been spent already, so it cannot go in a pre-approval."),
        );
      // A receipt may have been paired since the list was read.
      const paired = content.kind === "claim" ? await rowsPairedWith(actor.id, receiptIds) : [];
      const rows = await lockOpenRows(scope, [...cardLineIds, ...paired]);
      const receipts = await readOwnReceipts(actor.id, [{ receiptIds }]);
      if (receipts.some(({ liveRequests }) => liveRequests > 0))
        throw new Problem("conflict", t("This receipt is already on another request."));
      const { locale } = content;
      const lone = receipts.filter(({ id }) => !rows.some(({ receiptId }) => receiptId === id));
      const ofRows = await readReceipts(rows.flatMap(({ receiptId }) => receiptId ?? []));
      const views = await presentOwnReceipts(actor.id, [...ofRows, ...lone]);
      const lines = [
        ...rows.map((row) => asTyped({ ...lineOfRow(row), id: uuid() }, locale)),
        ...lone.map(({ id }) => ({ ...blankLine("", ""), receiptIds: [id] })),
      ]
        .map((line) => {
          const receipt = views.find(({ id }) => id === line.receiptIds[0]);
          return receipt ? fillFromReceipt(line, receipt, locale) : line;
        })
        .sort((one, other) => one.date.localeCompare(other.date));
      const categories = await usualCategories(
        directory,
        lines.map(({ merchant }) => merchant),
      );
      const added = lines.map((line, index) => ({ ...line, category: categories[index] ?? "" }));
      const kept = content.lines.filter((line) => !isBlank(line));
      return { ...content, lines: added.reduce(mergeLine, kept) };
    });
    await announceUnfiled([actor.id]);
    return { id: draftId };
  });
}

/** Files company-card transactions as wholly personal, in a request of their own. The holder then owes that money. */
export async function markPersonal(caller: Caller, input: unknown): Promise<RequestView> {
  const { cardLineIds } = parseInput(personalSchema, input);
  return everydayCommand(caller, async (scope) => {
    const rows = await lockOpenRows(scope, cardLineIds);
    const own = rows.find(({ paidBy }) => paidBy !== "company");
    if (own)
      throw invalidField(
        "cardLineIds",
        t("{merchant} is on your own card. Remove it instead.", { merchant: own.merchant }),
      );
    const lines = rows.map(lineOfRow).map((line) => ({ ...line, personal: line.amount }));
    const submission = parseInput(submissionSchema, { title: t("Personal card spending"), lines });
    return submit(scope, submission, assistantOf(caller));
  });
}

/** Starts a draft from a request that was rejected or withdrawn, without the card transactions that have gone since. */
export async function copyRequest(caller: Person, id: string, input: unknown): Promise<{ id: string }> {
  const { draftId } = parseInput(copySchema, input);
  return everydayCommand(caller, async (scope) => {
    const { actor, directory } = scope;
    const request = visible(actor, await readRequest(id));
    allow(request.requesterId === actor.id, t("Only the requester can copy a request."));
    if (!canCopy(actor, request))
      throw new Problem("conflict", t("Only a request that was rejected or withdrawn can be copied."));
    await changeDraft(actor, draftId, async (content) => {
      // The same call again finds its own copy.
      if (content.lines.length > 0) return content;
      const open = (await lockCardLines(scope, cardLineIdsOf(request.lines)))
        .filter((row) => row.open)
        .map((row) => row.id);
      const lines = request.lines
        .filter(({ cardLineId }) => !cardLineId || open.includes(cardLineId))
        .map((line) => asTyped({ ...presentLine(directory, line), id: uuid() }, content.locale));
      if (lines.length === 0)
        throw new Problem("conflict", t("All of its card transactions have been filed again or removed."));
      return {
        ...content,
        title: request.title,
        kind: request.kind,
        preApprovalId: request.preApprovalId ?? "",
        lines,
      };
    });
    return { id: draftId };
  });
}

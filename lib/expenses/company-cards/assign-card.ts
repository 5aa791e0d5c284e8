import { lastDigits, NO_CARD } from "@/lib/intake/statements/card-number";
import { phrase, sortByName, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { command } from "@/lib/org/company/command";
import { type Person, personOf, readPerson, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { requireAsSeen } from "@/lib/platform/as-seen";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { type Page, wholePage } from "@/lib/platform/paging";
import { invalidField } from "@/lib/platform/problem";
import { announceUnfiled } from "../cards/card-lines";
import { savePairs } from "../cards/pairs-store";
import { upsertCardLines } from "../cards/store";
import { cardLinesLock } from "../model/card-line";
import { COMPANY_CARDS_LOCK, handToHolder, requireCardKeeper, settleWithHolders } from "./hand-to-holder";
import { assignmentSchema, type CompanyCardView } from "./schema";
import { replaceRows, selectCompanyCards, selectOpenRowsOf } from "./store";

function presentCard(
  directory: Staff,
  { digits, holderId, unfiled }: { digits: string; holderId: string | null; unfiled: number },
): CompanyCardView {
  const holder = holderId ? personOf(directory, holderId) : null;
  return { digits, unfiled, holder: holder?.email ?? null, holderName: holder?.name ?? null };
}

/** Those with no holder come first. */
export async function listCompanyCards(caller: Person): Promise<Page<CompanyCardView>> {
  requireOverseer(caller);
  const cards = await selectCompanyCards();
  const directory = await loadDirectory();
  // A card with no holder has no name, and so comes first.
  const named = cards.map((card) => ({
    card,
    name: card.holderId ? personOf(directory, card.holderId).name : "",
  }));
  return wholePage(sortByName(named).map(({ card }) => presentCard(directory, card)));
}

function readDigits(written: unknown): string {
  const digits = written === NO_CARD ? NO_CARD : typeof written === "string" && lastDigits(written);
  if (!digits) throw invalidField("digits", t("Enter the card's last digits, as its statement shows them."));
  return digits;
}

/** Says whose card it is. Its rows that are in no request go to them, and later statements' rows too. */
export function assignCard(caller: Person, written: string, input: unknown): Promise<CompanyCardView> {
  return command(caller, async ({ actor, directory }) => {
    requireCardKeeper(actor);
    const digits = readDigits(written);
    const given = parseInput(assignmentSchema, input);
    const { id: holderId, name } = readPerson("holder", directory, given.holder);
    await lockNames([COMPANY_CARDS_LOCK]);
    const was = (await db().companyCard.findFirst({ where: { digits } }))?.holderId ?? null;
    requireAsSeen(given.seen, { holder: was && personOf(directory, was).email });
    await lockNames([holderId, was ?? holderId].map(cardLinesLock));
    const open = await selectOpenRowsOf(digits);
    const moving = open.filter(({ personId }) => personId !== holderId);

    if (moving.length > 0) {
      // A receipt stays with whoever uploaded it.
      await savePairs(moving.map(({ id }) => ({ id, receiptId: null })));
      const placed = await handToHolder(
        holderId,
        { digits, hash: "", paidBy: "company", rows: moving },
        moving,
      );
      await replaceRows(
        moving.flatMap(({ id }, index) =>
          placed[index]?.before ? [[id, placed[index].after.id] as [string, string]] : [],
        ),
      );
      await upsertCardLines(placed.map(({ after }) => after));
      await settleWithHolders(directory, placed);
    }
    if (was !== holderId) {
      await db().companyCard.upsert({
        where: { digits },
        create: { digits, holderId },
        update: { holderId },
      });
      await recordActivity("card_changed", actor.id, {
        subject: phrase("gave the card {digits} to {name}", { digits, name }),
      });
      await announceUnfiled([was ?? holderId, ...directory.roleHolders.finance]);
    }
    const unfiled = await db().cardLine.count({ where: { companyCard: digits, open: true } });
    return presentCard(directory, { digits, holderId, unfiled });
  });
}

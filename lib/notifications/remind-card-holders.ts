import { z } from "zod";
import { requireCardKeeper } from "@/lib/expenses/company-cards/hand-to-holder";
import { findStatement } from "@/lib/expenses/company-cards/statements";
import { selectHoldersBehind, sumStatement } from "@/lib/expenses/company-cards/store";
import { filersFor } from "@/lib/expenses/model/card-line";
import { command } from "@/lib/org/company/command";
import { type Person, personOf, readPerson, type Staff } from "@/lib/org/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { daysFromNow, hourIn, today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { address, parseInput } from "@/lib/platform/input";
import { ABOUT_NO_REQUEST, notificationFor, notify } from "./notify";

const HOURS_BETWEEN_REMINDERS = 1;
const WEEKLY_HOUR = 9;

export const reminderSchema = z.object({
  holder: address.optional().meta({ description: "By default, everyone who is behind" }),
});

/** Reminds whoever files for these holders, unless they have been reminded since `since`. Resolves to how many were. */
async function remind(
  directory: Staff,
  holderIds: string[],
  actorId: string | null,
  since: Date,
): Promise<number> {
  await lockNames(["card reminders"]);
  const filerIds = [...new Set(holderIds.flatMap((id) => filersFor(directory, id)))];
  const lately = await db().notification.findMany({
    where: { personId: { in: filerIds }, kind: "unfiled", at: { gt: since } },
    select: { personId: true },
  });
  const due = filerIds.filter((id) => !lately.some(({ personId }) => personId === id));
  await notify(
    directory,
    due.map((id) =>
      notificationFor(personOf(directory, id), { ...ABOUT_NO_REQUEST, kind: "unfiled", actorId }),
    ),
  );
  return due.length;
}

/** Reminds a statement's holders who have something to file, or a receipt to add. Each hears at most once an hour. */
export function remindHolders(
  caller: Person,
  statementId: string,
  input: unknown,
): Promise<{ count: number }> {
  return command(caller, async ({ actor, directory }) => {
    requireCardKeeper(actor);
    const { holder } = parseInput(reminderSchema, input);
    const only = holder && readPerson("holder", directory, holder).id;
    const behind = (await sumStatement((await findStatement(statementId)).id))
      .filter(({ open, missingReceipts }) => open > 0 || missingReceipts > 0)
      .flatMap(({ personId }) => (personId && (!only || personId === only) ? personId : []));
    return { count: await remind(directory, behind, actor.id, daysFromNow(-HOURS_BETWEEN_REMINDERS / 24)) };
  });
}

/** On Mondays, from nine in the company's morning, reminds everyone who has company-card transactions to file. */
export async function remindHoldersWeekly(): Promise<void> {
  const { timeZone } = await loadDirectory();
  if (new Date(today(timeZone)).getUTCDay() !== 1 || hourIn(timeZone) < WEEKLY_HOUR) return;
  await transaction(async () =>
    remind(await lockDirectory(), await selectHoldersBehind(), null, daysFromNow(-1)),
  );
}

import { z } from "zod";
import { phrase, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { everydayCommand } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { announceCompanyChange } from "@/lib/platform/services/live";
import { countPasswordAttempt } from "./attempts";
import { auth } from "./auth";
import {
  hashPassword,
  isPassword,
  passwordSchema,
  RESET_PREFIX,
  setPassword,
  storedHash,
  typedPassword,
  voidResetLinks,
} from "./passwords";
import { tellOwner } from "./tell-owner";

const passwordChangeSchema = z.object({ currentPassword: typedPassword, newPassword: passwordSchema });

/** Keeps this session and the API tokens. Ends every other session, and the reset links. */
export async function changePassword(caller: Person, input: unknown, headers: Headers): Promise<void> {
  const { currentPassword, newPassword } = parseInput(passwordChangeSchema, input);
  const wrong = invalidField("currentPassword", t("That is not your current password."));
  await countPasswordAttempt(caller.email);
  const checked = await storedHash(caller.id);
  if (!(await isPassword(caller.id, currentPassword))) throw wrong;
  if (newPassword === currentPassword)
    throw invalidField("newPassword", t("This is the password that you already have."));
  const passwordHash = await hashPassword(newPassword);
  // Asked first, since better-auth cannot join our transaction.
  const current = await auth().api.getSession({ headers });

  await everydayCommand(caller, async ({ actor }) => {
    await lockNames([`${RESET_PREFIX}${actor.id}`]);
    // A reset during the slow hashes wins: its purpose is to lock out whoever knew the old password.
    if ((await storedHash(actor.id)) !== checked) throw wrong;
    await setPassword(actor.id, passwordHash);
    await voidResetLinks(actor.id);
    await db().session.deleteMany({ where: { userId: actor.id, id: { not: current?.session.id } } });
    await recordActivity("sign_in_changed", actor.id, { subject: phrase("changed their password") });
    await tellOwner(actor, () => ({
      subject: t("Your Countersign password was changed"),
      text: t("Your other devices were signed out. If this was not you, tell an admin and finance now."),
    }));
    // Makes open event streams check their session again.
    await announceCompanyChange();
  });
}

import { z } from "zod";
import { phrase, t } from "@/lib/language";
import { ABOUT_NO_REQUEST, notificationFor, notify } from "@/lib/notifications/notify";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import { command } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { allow, isAdmin, isFinance } from "@/lib/org/company/permissions";
import { findPerson } from "@/lib/org/people/find-person";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { makeRecoveryLink, RECOVERY_MINUTES } from "./recovery-link";
import { confirmersOf, namesOf, secondPeopleForRecovery } from "./second-person";
import { requirePasswordsAllowed } from "./sign-on-rule";

export interface RecoveryOffer {
  link: string;
  minutes: number;
  /** The names of those who could lift the hold, if the link were used now. */
  confirmers: string[];
}

/** An admin's link for someone who has lost their password or phone. Using it puts the account on hold. */
export function offerRecovery(caller: Person, address: string): Promise<RecoveryOffer> {
  return command(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), t("Only an admin can change people."));
    const person = findPerson(directory, address);
    const { id, name, email } = person;
    allow(id !== actor.id, t("Ask another admin for a link to your own account."));
    if (!person.active) throw new Problem("conflict", t("{name} is deactivated.", { name }));
    if (!person.joined) throw new Problem("conflict", t("{name} has not joined yet.", { name }));
    requirePasswordsAllowed(directory);
    await recordActivity("sign_in_changed", actor.id, {
      subject: phrase("made a recovery link for {name}", { name }),
    });
    await notify(directory, [
      notificationFor(person, { ...ABOUT_NO_REQUEST, kind: "recovery_link", actorId: actor.id }),
    ]);
    const seconds = await secondPeopleForRecovery(directory, actor.id, person);
    return {
      link: makeRecoveryLink(email, { personId: id, adminId: actor.id }),
      minutes: RECOVERY_MINUTES,
      confirmers: namesOf(seconds.filter(({ holdId }) => !holdId)),
    };
  });
}

/** Lifts the hold that the caller saw. After a later link, someone else may have the account. */
export function confirmRecovery(caller: Person, address: string, input: unknown): Promise<void> {
  return changeCompany(caller, async ({ actor, directory }) => {
    const person = findPerson(directory, address);
    const { id, name } = person;
    const { recovery } = await confirmersOf(directory, person);
    allow(
      person.holdId
        ? recovery.some((confirmer) => confirmer.id === actor.id)
        : isAdmin(actor) || isFinance(actor) || person.managerId === actor.id,
      t(
        "Their manager, finance or an admin must confirm this. It cannot be the admin who made the link, or someone whose access is new.",
      ),
    );
    const { holdId } = parseInput(z.object({ holdId: z.string().max(100) }), input);
    if (!person.holdId) throw new Problem("conflict", t("That has already been dealt with."));
    if (holdId !== person.holdId)
      throw new Problem(
        "conflict",
        t("Another link has been used since. Close this, and ask {name} again.", { name }),
      );
    await db().person.update({ where: { id }, data: { holdId: null, heldById: null, holdConfirmerIds: [] } });
    await recordActivity("sign_in_changed", actor.id, {
      subject: phrase("confirmed that {name} has their account back", { name }),
    });
  });
}

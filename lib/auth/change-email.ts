import { z } from "zod";
import { phrase, t } from "@/lib/language";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import type { Person, Staff } from "@/lib/org/company/directory";
import { allow, isAdmin } from "@/lib/org/company/permissions";
import { findPerson } from "@/lib/org/people/find-person";
import { db } from "@/lib/platform/database/database";
import { address, parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { confirmIdentity } from "./confirm-identity";
import { voidResetLinks } from "./passwords";
import { confirmersOf, secondAdminsForEmail } from "./second-person";
import { tellOwner } from "./tell-owner";

const answerSchema = z.object({
  email: address,
  accept: z.boolean(),
  password: z.string().max(1000).optional(),
});

const NONE_WAITING = { newEmail: null, newEmailById: null, newEmailConfirmerIds: [] };

function requireUnused({ byAddress }: Staff, email: string): void {
  const existing = byAddress.get(email);
  if (existing) throw invalidField("email", t("{name} already has this email.", { name: existing.name }));
}

/** A change that waited while someone was deactivated must not be confirmed long after, unseen by them. */
export async function dropEmailChange(personId: string): Promise<void> {
  await db().person.update({ where: { id: personId }, data: NONE_WAITING });
}

/** Changes nothing yet: whoever reads the new mailbox could reset the password. */
export function proposeEmail(caller: Person, current: string, input: unknown): Promise<void> {
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), t("Only an admin can change people."));
    const person = findPerson(directory, current);
    const { id, name } = person;
    if (!person.joined) throw new Problem("conflict", t("{name} has not joined yet.", { name }));
    if (!person.active) throw new Problem("conflict", t("{name} is deactivated.", { name }));
    const { email } = parseInput(z.object({ email: address }), input);
    requireUnused(directory, email);
    if (email === person.newEmail) return;
    const newEmailConfirmerIds = (await secondAdminsForEmail(directory, actor.id, person)).map(
      (admin) => admin.id,
    );
    await db().person.update({
      where: { id },
      data: { newEmail: email, newEmailById: actor.id, newEmailConfirmerIds },
    });
    await recordActivity("sign_in_changed", actor.id, {
      subject: phrase("asked to change the email of {name} to {email}", { name, email }),
    });
    await tellOwner(person, () => ({
      subject: t("Confirm your new email for Countersign"),
      text: t(
        "{name} asked to change your email to {email}. Sign in to confirm or cancel this. A second admin can also confirm it.",
        { name: actor.name, email },
      ),
    }));
  });
}

/** Confirms or cancels the new address that the caller saw. The admin who entered it can only cancel. */
export async function answerEmailChange(
  caller: Person,
  current: string,
  input: unknown,
  headers: Headers,
): Promise<void> {
  const { email, accept, password } = parseInput(answerSchema, input);
  if (accept) await confirmIdentity(caller, password, headers);
  await changeCompany(caller, async ({ actor, directory }) => {
    const person = findPerson(directory, current);
    const { id, name } = person;
    const refusal = t("{name} or a second admin must answer this.", { name });
    allow(actor.id === id || isAdmin(actor), refusal);
    if (email !== person.newEmail) throw new Problem("conflict", t("That has already been dealt with."));
    if (!accept) {
      await db().person.update({ where: { id }, data: NONE_WAITING });
      const subject = phrase("cancelled the change of email for {name}", { name });
      return recordActivity("sign_in_changed", actor.id, { subject });
    }
    const confirmers = await confirmersOf(directory, person);
    allow(
      confirmers.email.some((confirmer) => confirmer.id === actor.id),
      refusal,
    );
    requireUnused(directory, email);
    await db().person.update({ where: { id }, data: { email, ...NONE_WAITING } });
    await voidResetLinks(id);
    const changes = changesBetween({ email: person.email }, { email });
    await recordActivity("person_changed", actor.id, { subject: name, changes });
    await tellOwner(person, () => ({
      subject: t("Your email for Countersign was changed"),
      text: t(
        "You now sign in with {email}. {name} confirmed the change. If this is wrong, tell an admin and finance now.",
        { name: actor.name, email },
      ),
    }));
  });
}

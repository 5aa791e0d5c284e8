import { randomUUID } from "node:crypto";
import { phrase, t } from "@/lib/language";
import { ABOUT_NO_REQUEST, notificationFor, notify } from "@/lib/notifications/notify";
import { changesBetween, recordActivity } from "@/lib/org/company/activity";
import { changeDirectory } from "@/lib/org/company/change-company";
import { personOf } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import type { Person as PersonRow, Prisma } from "@/prisma/generated/client";
import { markJoined } from "./accept-invitation";
import { PROVIDER_ID } from "./admit-person";
import { hashPassword, newPasswordSchema } from "./passwords";
import { RECOVERY_MINUTES, readRecoveryToken } from "./recovery-link";
import { replacePassword } from "./replace-password";
import { secondPeopleForRecovery } from "./second-person";
import { clearTwoFactor } from "./two-factor";

interface OpenRecovery {
  person: PersonRow;
  /** Who made the link at People. Null for a link from the command line. */
  admin: PersonRow | null;
  /** Stored on use. It ends this link and every earlier one, and is not needed once they have expired. */
  spent: Prisma.VerificationCreateInput;
}

const recoveredKey = (personId: string): string => `recovered:${personId}`;

export async function hasJustRecovered(personId: string): Promise<boolean> {
  const createdAt = { gt: new Date(now().getTime() - RECOVERY_MINUTES * 60_000) };
  return (await db().verification.count({ where: { identifier: recoveredKey(personId), createdAt } })) > 0;
}

function refuse(reason: string): never {
  throw new Problem("not_found", reason);
}

/** A link from People ends with its maker's right to make it, and never follows an address to someone else. */
async function makerOf(person: PersonRow, made: { personId: string; adminId: string }): Promise<PersonRow> {
  const admin = await db().person.findFirst({
    where: { id: made.adminId, active: true, holdId: null, roles: { has: "admin" } },
  });
  if (admin && person.active && person.id === made.personId) return admin;
  refuse(t("This link has expired. Ask for a new one."));
}

/** The command that made the link could check nothing, so each refusal here says what to do. */
export async function openRecovery(token: string): Promise<OpenRecovery> {
  const {
    email,
    expiresAt: time,
    fromPeople,
  } = readRecoveryToken(token) ??
  refuse(t("This link is incomplete, or is for another Countersign server. Ask for a new one."));
  const expiresAt = new Date(time);
  if (expiresAt <= now()) refuse(t("This link has expired. Ask for a new one."));
  const person =
    (await db().person.findFirst({ where: { email } })) ??
    refuse(t("Nobody here has the email {email}.", { email }));
  const identifier = recoveredKey(person.id);
  if (await db().verification.findFirst({ where: { identifier, expiresAt: { gte: expiresAt } } })) {
    refuse(t("This link, or a later one, was already used. Ask for a new one."));
  }
  // An admin who made two links, and handed over the first, must not be left with one that works.
  const madeAt = new Date(time - RECOVERY_MINUTES * 60_000);
  if (fromPeople && (await db().verification.findFirst({ where: { identifier, createdAt: { gt: madeAt } } })))
    refuse(t("This link has expired. Ask for a new one."));
  if (!person.active && !person.roles.includes("admin")) {
    refuse(t("{name} is deactivated. An admin can reactivate them at People.", { name: person.name }));
  }
  const admin = fromPeople ? await makerOf(person, fromPeople) : null;
  return { person, admin, spent: { identifier, value: person.id, expiresAt, createdAt: now() } };
}

export async function recoverAccount(input: unknown): Promise<{ email: string }> {
  const { token, password } = parseInput(newPasswordSchema, input);
  // Checked before the slow hash and the lock, which a stranger must not be able to set off.
  const { email } = (await openRecovery(token)).person;
  const passwordHash = await hashPassword(password);
  await changeDirectory(async (directory) => {
    const { person, admin, spent } = await openRecovery(token);
    await db().verification.create({ data: spent });
    await replacePassword(person, passwordHash);
    await clearTwoFactor(person.id);
    // Their next single sign-on links them again, in case the provider has given them a new account.
    await db().account.deleteMany({ where: { userId: person.id, providerId: PROVIDER_ID } });
    // Whoever has the command line has the database too, so their link needs no second person.
    const seconds = admin
      ? await secondPeopleForRecovery(directory, admin.id, personOf(directory, person.id))
      : [];
    const hold = {
      holdId: admin && randomUUID(),
      heldById: admin?.id ?? null,
      holdConfirmerIds: seconds.map(({ id }) => id),
    };
    await db().person.update({ where: { id: person.id }, data: { active: true, ...hold } });
    if (admin)
      await notify(directory, [
        notificationFor(personOf(directory, person.id), {
          ...ABOUT_NO_REQUEST,
          kind: "recovery_used",
          actorId: admin.id,
        }),
      ]);
    if (!person.joined) await markJoined(person);
    await recordActivity("sign_in_changed", person.id, {
      subject: admin
        ? phrase("had their account recovered with a link from {name}", { name: admin.name })
        : phrase("recovered their account with a link from the command line"),
      changes: changesBetween(
        { active: person.active, "two-step sign-in": person.twoFactorEnabled },
        { active: true, "two-step sign-in": false },
      ),
    });
  });
  return { email };
}

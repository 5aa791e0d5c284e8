import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { phrase, t } from "@/lib/language";
import { type Letter, queueLetters } from "@/lib/notifications/queue-deliveries";
import { recordActivity } from "@/lib/org/company/activity";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { writingTo } from "@/lib/org/people/read-region";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { address, parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { newToken, sha256 } from "@/lib/platform/secrets";
import { announceCompanyChange } from "@/lib/platform/services/live";
import { limitPerMinute } from "@/lib/platform/services/rate-limit";
import { hashPassword, hasPassword, newPasswordSchema, RESET_PREFIX } from "./passwords";
import { replacePassword } from "./replace-password";
import { requiredProvider, requirePasswordsAllowed } from "./sign-on-rule";

export const RESET_MINUTES = 30;

const REQUESTS_PER_MINUTE = 5;
// A new link voids no other, or a stranger could keep someone from using theirs. This bounds the mail instead.
const MOST_LIVE_LINKS = 3;
// Longer than queueing a letter takes, so that the wait does not say who has an account.
const ANSWER_MS = 250;

async function writeLetter(person: Person, token: string): Promise<Letter> {
  const { appUrl, oidc } = config();
  const ignore = { text: t("If you did not ask for this, ignore it. Nothing has changed.") };
  // A password would be a way around the provider, which may have closed this person's account.
  if (oidc && (requiredProvider(await loadDirectory()) || !(await hasPassword(person.id)))) {
    const { name } = oidc;
    const text = t("You sign in with {name}, so you have no Countersign password to reset.", { name });
    const buttons = [{ label: t("Sign in"), url: `${appUrl}/sign-in` }];
    return { subject: t("Signing in to Countersign"), blocks: [{ text, buttons }, ignore] };
  }
  const text = t("Choose a new password for Countersign. The link works once, for {minutes} minutes.", {
    minutes: RESET_MINUTES,
  });
  const buttons = [{ label: t("Choose a password"), url: `${appUrl}/reset-password/${token}` }];
  return { subject: t("Reset your Countersign password"), blocks: [{ text, buttons }, ignore] };
}

async function sendLink(email: string): Promise<void> {
  const person = (await lockDirectory()).byAddress.get(email);
  if (!person?.active || !person.joined) return;
  await lockNames([`${RESET_PREFIX}${person.id}`]);
  const theirs = { identifier: { startsWith: RESET_PREFIX }, value: person.id };
  await db().verification.deleteMany({ where: { ...theirs, expiresAt: { lte: now() } } });
  if ((await db().verification.count({ where: theirs })) >= MOST_LIVE_LINKS) return;
  // Stored even when the letter will hold no link, so that it counts towards the bound.
  const token = newToken();
  const identifier = `${RESET_PREFIX}${sha256(token)}`;
  await db().verification.create({
    data: {
      identifier,
      value: person.id,
      expiresAt: new Date(now().getTime() + RESET_MINUTES * 60_000),
    },
  });
  const letter = await writingTo(person, () => writeLetter(person, token));
  await queueLetters([{ to: email, letter, link: { verification: identifier } }]);
}

/** Answers alike whether or not anyone has the address. */
export async function requestReset(input: unknown): Promise<void> {
  const { email } = parseInput(z.object({ email: address }), input);
  if (!config().mail)
    throw new Problem(
      "conflict",
      t("Email is not set up. Ask whoever runs Countersign for a recovery link."),
    );
  await limitPerMinute(
    `reset:${email}`,
    REQUESTS_PER_MINUTE,
    t("Too many requests. Wait a minute, then try again."),
  );
  await Promise.all([transaction(() => sendLink(email)), sleep(ANSWER_MS)]);
}

export async function findResetter(token: string): Promise<Person | null> {
  const link = await db().verification.findFirst({
    where: { identifier: `${RESET_PREFIX}${sha256(token)}`, expiresAt: { gt: now() } },
  });
  const person = link && (await loadDirectory()).people.get(link.value);
  return person?.active ? person : null;
}

async function requireResetter(token: string): Promise<Person> {
  const person = await findResetter(token);
  if (!person) throw new Problem("not_found", t("This link was used or has expired. Ask for a new one."));
  return person;
}

/** Starts no session, so someone who has only the mailbox still needs the two-step code to sign in. */
export async function resetPassword(input: unknown): Promise<{ email: string }> {
  const { token, password } = parseInput(newPasswordSchema, input);
  // Checked before the slow hash and the lock, which a stranger must not be able to set off.
  const { id, email } = await requireResetter(token);
  requirePasswordsAllowed(await loadDirectory());
  const passwordHash = await hashPassword(password);
  await transaction(async () => {
    await lockDirectory();
    await lockNames([`${RESET_PREFIX}${id}`]);
    await replacePassword(await requireResetter(token), passwordHash);
    await recordActivity("sign_in_changed", id, { subject: phrase("reset their password by mail") });
    // Makes open event streams check their session again.
    await announceCompanyChange();
  });
  return { email };
}

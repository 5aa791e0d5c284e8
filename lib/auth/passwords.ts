import { z } from "zod";
import { db } from "@/lib/platform/database/database";
import { limitPerMinute } from "@/lib/platform/rate-limit";

export { hashPassword } from "better-auth/crypto";

const ATTEMPTS_PER_MINUTE = 10;

export const PASSWORD_LENGTH = { min: 10, max: 128 } as const;

export const passwordSchema = z
  .string("Enter a password.")
  .min(PASSWORD_LENGTH.min, `Use at least ${PASSWORD_LENGTH.min} characters.`)
  .max(PASSWORD_LENGTH.max, `Use at most ${PASSWORD_LENGTH.max} characters.`);

/** Writes the account that better-auth signs in with. Its own sign-up could not join our transaction. */
export async function setPassword(personId: string, passwordHash: string): Promise<void> {
  await db().account.create({
    data: { userId: personId, accountId: personId, providerId: "credential", password: passwordHash },
  });
}

/** Calls through `auth.api` skip better-auth's limits. Counting by account leaves no header to forge. */
export function countPasswordAttempt(email: string): Promise<void> {
  return limitPerMinute(
    `password:${email}`,
    ATTEMPTS_PER_MINUTE,
    "Too many attempts. Wait a minute, then try again.",
  );
}

import { verifyPassword } from "better-auth/crypto";
import { z } from "zod";
import { schemaMessage } from "@/lib/language";
import { db } from "@/lib/platform/database/database";
import { isGuessable } from "./guessable-password";

export { hashPassword } from "better-auth/crypto";

/** A reset link is a verification row: this and the token's hash, with the person's id as its value. */
export const RESET_PREFIX = "password-reset:";

export const PASSWORD_LENGTH = { min: 10, max: 128 } as const;

export const passwordSchema = z
  .string(schemaMessage("Enter a password."))
  .min(PASSWORD_LENGTH.min, schemaMessage("Use at least {min} characters.", { min: PASSWORD_LENGTH.min }))
  .max(
    PASSWORD_LENGTH.max,
    schemaMessage("Use at most {most, number} characters.", { most: PASSWORD_LENGTH.max }),
  )
  .refine(
    (password) => password.length > PASSWORD_LENGTH.max || !isGuessable(password),
    schemaMessage("This password is too easy to guess. Try a few unrelated words."),
  );

export const typedPassword = z
  .string(schemaMessage("Enter your password."))
  .min(1, schemaMessage("Enter your password."))
  .max(1000);

export const newPasswordSchema = z.object({ token: z.string().max(1000), password: passwordSchema });

/** Writes the account that better-auth signs in with. Its own sign-up could not join our transaction. */
export async function setPassword(personId: string, passwordHash: string): Promise<void> {
  const key = { userId: personId, providerId: "credential" };
  await db().account.upsert({
    where: { userId_providerId: key },
    create: { ...key, accountId: personId, password: passwordHash },
    update: { password: passwordHash },
  });
}

export async function storedHash(personId: string): Promise<string | null> {
  const account = await db().account.findFirst({ where: { userId: personId, providerId: "credential" } });
  return account?.password ?? null;
}

/** Someone who joined by single sign-on has none. */
export async function hasPassword(personId: string): Promise<boolean> {
  return (await storedHash(personId)) !== null;
}

export async function isPassword(personId: string, password: string): Promise<boolean> {
  const hash = await storedHash(personId);
  return hash !== null && verifyPassword({ hash, password });
}

export async function voidResetLinks(personId: string): Promise<void> {
  await db().verification.deleteMany({
    where: { identifier: { startsWith: RESET_PREFIX }, value: personId },
  });
}

import { verifyPassword } from "better-auth/crypto";
import { t } from "@/lib/language/translate";
import type { Person } from "@/lib/org/company/directory";
import { db } from "@/lib/platform/database/database";
import { invalidField } from "@/lib/platform/problem";
import { countPasswordAttempt } from "./attempts";
import { auth } from "./auth";

const FRESH_MS = 10 * 60_000;

/** Asks for more than a session: the password, or a sign-in of the last few minutes. */
export async function confirmIdentity(
  person: Person,
  password: string | undefined,
  headers: Headers,
): Promise<void> {
  if (!password) {
    const { session } = (await auth().api.getSession({ headers })) ?? {};
    if (session?.userId === person.id && Date.now() - session.createdAt.getTime() < FRESH_MS) return;
    throw invalidField("password", t("Enter your password, or sign out and in again first."));
  }
  await countPasswordAttempt(person.email);
  const account = await db().account.findFirst({ where: { userId: person.id, providerId: "credential" } });
  if (!account?.password || !(await verifyPassword({ hash: account.password, password }))) {
    throw invalidField("password", t("That is not your password."));
  }
}

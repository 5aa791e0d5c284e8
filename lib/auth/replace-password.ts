import { db } from "@/lib/platform/database/database";
import { setPassword, voidResetLinks } from "./passwords";
import { forgetAttempts } from "./store";
import { revokeTokens } from "./tokens";

/** For someone who has shown by a link who they are. Whoever had the old password loses all that it gave them. */
export async function replacePassword(
  { id, email }: { id: string; email: string },
  passwordHash: string,
): Promise<void> {
  await setPassword(id, passwordHash);
  await voidResetLinks(id);
  await db().session.deleteMany({ where: { userId: id } });
  await revokeTokens(id);
  // The guesses that led them here must not keep them out.
  await forgetAttempts(email);
}

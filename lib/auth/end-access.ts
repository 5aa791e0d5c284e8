import { db } from "@/lib/platform/database/database";
import { dropEmailChange } from "./change-email";
import { voidResetLinks } from "./passwords";

/** Closes every way in that a person has. */
export async function endAccess(personId: string): Promise<void> {
  await db().session.deleteMany({ where: { userId: personId } });
  await db().apiToken.deleteMany({ where: { personId } });
  await db().invitation.deleteMany({ where: { personId } });
  await voidResetLinks(personId);
  await dropEmailChange(personId);
}

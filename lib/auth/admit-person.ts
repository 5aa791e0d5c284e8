import { z } from "zod";
import { changeDirectory } from "@/lib/org/company/change-company";
import { personOf } from "@/lib/org/company/directory";
import { db } from "@/lib/platform/database/database";
import { Problem } from "@/lib/platform/problem";
import { limitPerMinute } from "@/lib/platform/services/rate-limit";
import { markJoined } from "./accept-invitation";
import { explainRefusal, type Refusal } from "./refusals";

export const PROVIDER_ID = "oidc";

const SIGN_INS_PER_MINUTE = 10;

export type Claims = Record<string, unknown>;

/** OpenID's own flag, and Microsoft Entra's "the domain's owner is verified". */
const VERIFIED_FLAGS = ["email_verified", "xms_edov"];

/**
 * The address that a provider vouches for, given its ID token and its /userinfo answer. One flag that says
 * "unverified" outweighs all else, and `trustEmail` counts only where there is no flag at all.
 */
export function vouchedAddress(sources: Claims[], trustEmail: boolean): string | null {
  // Checked before lowering the case, which would turn a Kelvin sign into someone else's k.
  const addressIn = (claims: Claims): string | undefined =>
    z.email().safeParse(claims.email).data?.toLowerCase();
  const withEmail = sources.filter(({ email }) => email !== undefined);
  const [email, ...others] = new Set(withEmail.map(addressIn));
  if (!email || others.length > 0) return null;
  const flags = sources.flatMap((claims) => VERIFIED_FLAGS.flatMap((flag) => claims[flag] ?? []));
  // Some providers send the flag as text, or as a number.
  const verified = flags.length > 0 ? flags.every((flag) => /^(true|1)$/i.test(String(flag))) : trustEmail;
  return verified ? email : null;
}

/** A subject is unique only within its issuer. */
export function accountKey(issuer: string, subject: unknown): string {
  return `${issuer} ${subject}`;
}

interface SignOn {
  /** Whom better-auth is about to sign in. */
  personId?: string;
  email?: string;
  issuer: string;
  subject: unknown;
}

/** Decides on someone whom the provider has vouched for. Their first time counts as joining. */
export async function admitPerson({ personId, email, issuer, subject }: SignOn): Promise<Refusal | null> {
  const person = email ? await db().person.findFirst({ where: { email } }) : null;
  if (!person) return "signup_disabled";
  if (person.id !== personId) return "other_account";
  if (!person.active) return "deactivated";
  try {
    await limitPerMinute(`sign-on:${person.id}`, SIGN_INS_PER_MINUTE, explainRefusal("too_fast"));
  } catch (error) {
    if (error instanceof Problem) return "too_fast";
    throw error;
  }

  const linked = await db().account.findFirst({ where: { userId: person.id, providerId: PROVIDER_ID } });
  if (linked && linked.accountId !== accountKey(issuer, subject)) {
    if (linked.accountId.startsWith(accountKey(issuer, ""))) return "other_account";
    // The company has moved to another provider.
    await db().account.deleteMany({ where: { id: linked.id } });
  }

  if (person.joined) return null;
  return changeDirectory(async (directory) => {
    const { active, joined } = personOf(directory, person.id);
    if (!active) return "deactivated";
    if (!joined) await markJoined(person);
    return null;
  });
}

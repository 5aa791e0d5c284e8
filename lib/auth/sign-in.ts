import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { t } from "@/lib/language";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { address, parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { countSignInAttempt } from "./attempts";
import { auth } from "./auth";
import { demoPassword } from "./demo-password";
import { isPassword, typedPassword } from "./passwords";
import { hasJustRecovered } from "./recover-account";
import { requirePasswordsAllowed } from "./sign-on-rule";
import { spendCode, typedCode } from "./two-factor-codes";

const credentialsSchema = z.object({ email: address, password: typedPassword, code: typedCode.optional() });

async function orRefuse(attempt: Promise<unknown>, wrong: Problem): Promise<void> {
  await attempt.catch((error: unknown) => {
    throw isAPIError(error) && error.statusCode < 500 ? wrong : error;
  });
}

/**
 * With two-step sign-in on, a right password alone starts no session, and the form sends it again with the
 * code. So there is no half-made session to store, expire or revoke.
 */
export async function signIn(input: unknown, headers: Headers): Promise<"signed_in" | "needs_code"> {
  const { email, password, code } = parseInput(credentialsSchema, input);
  const wrong = new Problem("invalid", t("That email and password do not match an active account."));
  await countSignInAttempt(email, headers);
  const person = await db().person.findFirst({ where: { email, active: true } });
  // A recovery link is the way back in when the provider fails.
  if (!person || !(await hasJustRecovered(person.id))) requirePasswordsAllowed(await loadDirectory());
  if (person?.twoFactorEnabled) {
    if (!(await isPassword(person.id, password))) throw wrong;
    if (code === undefined) return "needs_code";
    await spendCode(person.id, code);
  }
  // A deactivated person is refused like anyone else, after the same work.
  const body = { email, password: person ? password : crypto.randomUUID() };
  await orRefuse(auth().api.signInEmail({ body, headers }), wrong);
  return "signed_in";
}

export async function signInToDemo(input: unknown, headers: Headers): Promise<void> {
  const directory = await loadDirectory();
  if (!directory.isDemo)
    throw new Problem("forbidden", t("Only the demo signs people in without a password."));
  const email = parseInput(address, input);
  if (!directory.byAddress.get(email)?.active) throw new Problem("invalid", t("That account is not active."));
  await auth().api.signInEmail({ body: { email, password: demoPassword() }, headers });
}

export async function signOut(headers: Headers): Promise<void> {
  await auth().api.signOut({ headers });
}

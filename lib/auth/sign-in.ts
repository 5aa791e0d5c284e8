import { isAPIError } from "better-auth/api";
import { z } from "zod";
import type { Person } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { address, parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { auth } from "./auth";
import { demoPassword } from "./demo-password";
import { countPasswordAttempt, passwordSchema } from "./passwords";

const typedPassword = z.string("Enter your password.").min(1, "Enter your password.").max(1000);
const credentialsSchema = z.object({ email: address, password: typedPassword });
const passwordChangeSchema = z.object({ currentPassword: typedPassword, newPassword: passwordSchema });

async function tryPassword(email: string, attempt: () => Promise<unknown>, wrong: Problem): Promise<void> {
  await countPasswordAttempt(email);
  await attempt().catch((error: unknown) => {
    throw isAPIError(error) && error.statusCode < 500 ? wrong : error;
  });
}

export async function signIn(input: unknown, headers: Headers): Promise<void> {
  const body = parseInput(credentialsSchema, input);
  const wrong = new Problem("invalid", "That address and password do not match an active account.");
  // A deactivated person is refused like anyone else, after the same work.
  const active = (await loadDirectory()).byAddress.get(body.email)?.active;
  const password = active ? body.password : crypto.randomUUID();
  await tryPassword(
    body.email,
    () => auth().api.signInEmail({ body: { ...body, password }, headers }),
    wrong,
  );
}

export async function signInToDemo(input: unknown, headers: Headers): Promise<void> {
  const directory = await loadDirectory();
  if (!directory.isDemo) throw new Problem("forbidden", "Only the demo signs people in without a password.");
  const email = parseInput(address, input);
  if (!directory.byAddress.get(email)?.active) throw new Problem("invalid", "That account is not active.");
  await auth().api.signInEmail({ body: { email, password: demoPassword() }, headers });
}

export async function signOut(headers: Headers): Promise<void> {
  await auth().api.signOut({ headers });
}

export async function changePassword(caller: Person, input: unknown, headers: Headers): Promise<void> {
  const body = parseInput(passwordChangeSchema, input);
  const wrong = invalidField("currentPassword", "That is not your current password.");
  await tryPassword(caller.email, () => auth().api.changePassword({ body, headers }), wrong);
  await auth().api.revokeOtherSessions({ headers });
}

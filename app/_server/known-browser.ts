import { cookies, headers } from "next/headers";
import { z } from "zod";
import { knownBrowserCookie } from "@/lib/auth/attempts";
import { signIn } from "@/lib/auth/sign-in";
import { address, parseInput } from "@/lib/platform/input";

/** From now on, other people's guesses at this account do not count against this browser. */
export async function rememberBrowser({ email }: { email: string }): Promise<void> {
  (await cookies()).set(knownBrowserCookie(email));
}

export async function signInHere(input: unknown): ReturnType<typeof signIn> {
  const outcome = await signIn(input, await headers());
  if (outcome === "signed_in") await rememberBrowser(parseInput(z.object({ email: address }), input));
  return outcome;
}

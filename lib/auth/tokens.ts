import { z } from "zod";
import { command } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { orSay } from "@/lib/language/or-say";
import { t } from "@/lib/language/translate";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput, text } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { newToken, sha256 } from "@/lib/platform/secrets";

const MAX_TOKENS = 50;

export interface TokenView {
  id: string;
  name: string;
  hint: string;
  createdAt: string;
}

/** The token is returned once. Only its hash is kept. */
export function createToken(caller: Person, input: unknown): Promise<string> {
  const { name } = parseInput(z.object({ name: text(60, orSay("Say what the token is for.")) }), input);
  return command(caller, async ({ actor }) => {
    if ((await db().apiToken.count({ where: { personId: actor.id } })) >= MAX_TOKENS) {
      throw invalidField("name", t("You have {most} tokens. Revoke one first.", { most: MAX_TOKENS }));
    }
    const token = `cs_${newToken()}`;
    await db().apiToken.create({
      data: { personId: actor.id, name, tokenHash: sha256(token), hint: token.slice(-4) },
    });
    return token;
  });
}

export async function listTokens(caller: Person): Promise<TokenView[]> {
  const tokens = await db().apiToken.findMany({
    where: { personId: caller.id },
    orderBy: { createdAt: "desc" },
  });
  return tokens.map(({ id, name, hint, createdAt }) => ({
    id,
    name,
    hint,
    createdAt: createdAt.toISOString(),
  }));
}

export async function revokeToken(caller: Person, id: string): Promise<void> {
  const revoked =
    isUuid(id) && (await db().apiToken.deleteMany({ where: { id, personId: caller.id } })).count > 0;
  if (!revoked) throw new Problem("not_found", t("You have no such token."));
}

import { z } from "zod";
import { phrase, schemaMessage, t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { command } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { daysFromNow, today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput, text } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { newToken, sha256 } from "@/lib/platform/secrets";
import type { ApiToken } from "@/prisma/generated/client";
import { TokenScope } from "@/prisma/generated/enums";
import { ASSISTANT_SCOPES } from "./assistant-scopes";
import { confirmIdentity } from "./confirm-identity";
import { deleteTokens } from "./store";

const MAX_TOKENS = 50;
const MAX_DAYS = 365;
const DAYS = schemaMessage("A token lasts from 1 to {most} days.", { most: MAX_DAYS });

const tokenSchema = z.object({
  name: text(60, schemaMessage("Say what the token is for.")),
  scopes: z
    .array(z.enum(TokenScope), schemaMessage("Choose what the token may do."))
    .min(1, schemaMessage("Choose what the token may do."))
    .max(10),
  assistant: z.boolean().default(false),
  days: z.int(DAYS).min(1, DAYS).max(MAX_DAYS, DAYS),
  password: z.string().max(1000).optional(),
});

export interface TokenView extends Pick<ApiToken, "id" | "name" | "hint" | "scopes" | "assistant"> {
  createdAt: string;
  expiresAt: string | null;
}

/** Stores a token's hash, and resolves to the token. By default it has every scope and never expires. */
export async function issueToken(
  personId: string,
  terms: { name: string; scopes?: TokenScope[]; assistant?: boolean; expiresAt?: Date },
): Promise<string> {
  const token = `cs_${newToken()}`;
  await db().apiToken.create({
    data: { ...terms, personId, tokenHash: sha256(token), hint: token.slice(-4) },
  });
  return token;
}

/** A token outlives a session, so a session alone is not enough to make one. It is returned once. */
export async function createToken(caller: Person, input: unknown, headers: Headers): Promise<string> {
  const { name, assistant, days, password, ...chosen } = parseInput(tokenSchema, input);
  const scopes = Object.values(TokenScope).filter((scope) => chosen.scopes.includes(scope));
  if (assistant && scopes.some((scope) => !ASSISTANT_SCOPES.includes(scope)))
    throw invalidField("scopes", t("An assistant's token cannot decide or manage."));
  await confirmIdentity(caller, password, headers);
  return command(caller, async ({ actor, directory }) => {
    if ((await db().apiToken.count({ where: { personId: actor.id } })) >= MAX_TOKENS) {
      throw invalidField("name", t("You have {most} tokens. Revoke one first.", { most: MAX_TOKENS }));
    }
    const expiresAt = daysFromNow(days);
    const terms = { name, scopes: scopes.join(", "), day: { day: today(directory.timeZone, expiresAt) } };
    await recordActivity("token_changed", actor.id, {
      subject: assistant
        ? phrase("made the API token “{name}” for an assistant ({scopes}), valid until {day}", terms)
        : phrase("made the API token “{name}” ({scopes}), valid until {day}", terms),
    });
    return issueToken(actor.id, { name, scopes, assistant, expiresAt });
  });
}

export async function listTokens(caller: Person): Promise<TokenView[]> {
  const tokens = await db().apiToken.findMany({
    where: { personId: caller.id },
    orderBy: { createdAt: "desc" },
  });
  return tokens.map(({ id, name, hint, scopes, assistant, createdAt, expiresAt }) => ({
    ...{ id, name, hint, scopes, assistant },
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
  }));
}

/** Revokes one of a person's tokens, or all of them. Call it in a transaction. Resolves to how many. */
export async function revokeTokens(personId: string, id?: string): Promise<number> {
  const revoked = await deleteTokens(personId, id);
  for (const { name } of revoked)
    await recordActivity("token_changed", personId, {
      subject: phrase("revoked the API token “{name}”", { name }),
    });
  return revoked.length;
}

export function revokeToken(caller: Person, id: string): Promise<void> {
  return command(caller, async ({ actor }) => {
    if (!isUuid(id) || (await revokeTokens(actor.id, id)) === 0)
      throw new Problem("not_found", t("You have no such token."));
  });
}

import { t } from "@/lib/language";
import { recordActivity } from "@/lib/org/company/activity";
import { changeCompany } from "@/lib/org/company/change-company";
import type { Scope } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { hashJson } from "@/lib/platform/hash-json";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { requirePolicyEditor, routingWarnings, vetPolicy } from "./check-policy";
import { readDraft } from "./convert-policy";
import type { Policy } from "./core/policy";
import { type Published, publicationSchema } from "./schema";

export async function storePolicy({ actor, directory }: Scope, document: Policy): Promise<number> {
  const version = directory.policies.length + 1;
  await db().policy.create({ data: { version, document, publishedById: actor.id, publishedAt: now() } });
  await recordActivity("policy_published", actor.id, {
    subject: String(version),
    documentHash: hashJson(document),
  });
  return version;
}

/** New requests start under the new version. Those in flight keep theirs. */
export async function publishPolicy(caller: Person, input: unknown): Promise<Published> {
  const published = await changeCompany(caller, async (scope) => {
    const { actor, directory } = scope;
    requirePolicyEditor(actor);
    const { version: replaced, ...draft } = parseInput(publicationSchema, input);
    if (replaced !== undefined && replaced !== directory.policies.length) {
      throw new Problem(
        "conflict",
        t("Version {version} was published while you were editing.", { version: directory.policies.length }),
      );
    }
    const policy = readDraft(directory, draft);
    vetPolicy(directory, policy);
    return { directory, policy, version: await storePolicy(scope, policy) };
  });
  return {
    warnings: await routingWarnings(published.directory, published.policy),
    version: published.version,
  };
}

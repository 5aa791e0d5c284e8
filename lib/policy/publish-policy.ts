import { hashJson } from "@/lib/audit/chain";
import { recordActivity } from "@/lib/audit/record-activity";
import { changeCompany } from "@/lib/company/change-company";
import type { Scope } from "@/lib/company/command";
import type { Person } from "@/lib/company/directory";
import { t } from "@/lib/language/translate";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { requirePolicyEditor, vetPolicy } from "./check-policy";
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
export function publishPolicy(caller: Person, input: unknown): Promise<Published> {
  return changeCompany(caller, async (scope) => {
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
    return { ...vetPolicy(directory, policy), version: await storePolicy(scope, policy) };
  });
}

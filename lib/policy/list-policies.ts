import { z } from "zod";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import { toDraft, wordingFor } from "./convert-policy";
import { describeRule } from "./core/describe-policy";
import type { Policy } from "./core/policy";
import type { PolicyView } from "./schema";

/** Every published version in today's currency, starting with the one in force. */
export async function listPolicies(caller: Person, input: unknown): Promise<Page<PolicyView>> {
  requireOverseer(caller);
  const { cursor, limit } = parseInput(pageQuery, input);
  const directory = await loadDirectory();
  const rows = await db().policy.findMany({
    where: { version: { gte: directory.firstPolicy, lt: readCursor(cursor, z.int32()) ?? undefined } },
    orderBy: { version: "desc" },
    take: limit + 1,
  });
  return toPage(
    rows,
    limit,
    ({ version }) => version,
    ({ version, document, publishedById, publishedAt }) => ({
      version,
      ...toDraft(directory, document as Policy),
      sentences: (document as Policy).rules.map((rule) => describeRule(rule, wordingFor(directory))),
      publishedBy: personOf(directory, publishedById).name,
      publishedAt: publishedAt.toISOString(),
    }),
  );
}

export async function getPolicy(caller: Person): Promise<PolicyView> {
  return (await listPolicies(caller, { limit: 1 })).items[0] as PolicyView;
}

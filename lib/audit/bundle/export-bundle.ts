import { createPublicKey, sign } from "node:crypto";
import canonicalize from "canonicalize";
import { readEvidence } from "@/lib/agents/evidence";
import { seesAllInterrupts } from "@/lib/agents/record";
import { streamChunks } from "@/lib/intake/tables/write-table";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { Download } from "@/lib/platform/download";
import { parseInput } from "@/lib/platform/input";
import { sha256 } from "@/lib/platform/secrets";
import { AgentFiles } from "./agent-files";
import {
  FORMAT,
  FORMAT_VERSION,
  type Index,
  type ListedFile,
  MANIFEST,
  type Manifest,
  policyPath,
  SIGNATURE,
} from "./format";
import { README } from "./readme";
import { historyEntry, requestEntries } from "./request-entries";
import { BUNDLE_MEDIA_TYPE, periodQuery } from "./schema";
import { signingKey } from "./signing-key";
import { companyHistory, historiesIn, readCompanyHead } from "./store";
import { writeZip, type ZipEntry } from "./write-zip";

type Heading = Pick<Manifest, "company" | "from" | "to" | "createdAt" | "createdBy" | "withAgents">;

function* textEntry(path: string, content: string): Generator<ZipEntry, ListedFile> {
  yield { path, content };
  return { path, sha256: sha256(content) };
}

async function readNames(): Promise<object> {
  const orderBy = { id: "asc" } as const;
  return {
    people: await db().person.findMany({ select: { id: true, name: true, email: true }, orderBy }),
    categories: await db().category.findMany({ select: { id: true, name: true }, orderBy }),
  };
}

/** What events refer to is read after them, so it is there even if it was made during the download. */
async function* bundleEntries(heading: Heading): AsyncGenerator<ZipEntry> {
  const indexes: ListedFile[] = [];
  function* indexEntry(index: Index): Generator<ZipEntry> {
    indexes.push(yield* textEntry(`index/${indexes.length + 1}.json`, JSON.stringify(index)));
  }

  for await (const page of historiesIn(heading, heading.company.timeZone)) {
    yield* indexEntry({ requests: yield* requestEntries(page) });
  }

  // In one statement, so that no policy comes without the event that published it.
  const [last] = await readCompanyHead();
  let part = 0;
  const agentFiles = new AgentFiles(heading);
  for await (const events of companyHistory(last?.seq ?? 0)) {
    const { seq, hash } = events.at(-1) ?? { seq: 0, hash: "" };
    const chain = { eventCount: seq, chainHead: hash };
    if (heading.withAgents) agentFiles.read(events);
    yield* indexEntry({ company: yield* historyEntry(`company/${++part}.jsonl`, events, chain) });
  }
  const policies: Manifest["policies"] = [];
  for (const version of last?.versions ?? []) {
    const { document } = await db().policy.findFirstOrThrow({ where: { version } });
    // In canonical form, the file's own hash is its event's `documentHash`.
    policies.push({ version, ...(yield* textEntry(policyPath(version), canonicalize(document) ?? "")) });
  }
  const files = [
    yield* textEntry("names.json", JSON.stringify(await readNames(), null, 2)),
    yield* textEntry("README.txt", README),
  ];
  for (const { number, part, path } of agentFiles.due()) {
    const content = (await readEvidence(number))?.[part];
    if (content) files.push(yield* textEntry(path, content));
  }

  const key = signingKey();
  const manifest: Manifest = {
    format: FORMAT,
    version: FORMAT_VERSION,
    ...heading,
    publicKey: createPublicKey(key).export({ type: "spki", format: "pem" }).toString(),
    ...{ indexes, policies, files },
  };
  const content = JSON.stringify(manifest, null, 2);
  yield { path: MANIFEST, content };
  yield { path: SIGNATURE, content: sign(null, Buffer.from(content), key) };
}

/** Reads as the download is taken, with no transaction open, so a slow reader holds nobody up. */
export async function exportBundle(caller: Person, input: unknown): Promise<Download> {
  requireOverseer(caller);
  const { from, to } = parseInput(periodQuery, input);
  const { name, currency, timeZone } = await loadDirectory();
  const at = now();
  const entries = bundleEntries({
    company: { name, currency: currency.code, timeZone },
    ...{ from, to, createdAt: at.toISOString(), createdBy: caller.email },
    withAgents: seesAllInterrupts(caller),
  });
  const body = streamChunks(writeZip(entries, at));
  return new Download(`audit-${from}-to-${to}.zip`, BUNDLE_MEDIA_TYPE, body);
}

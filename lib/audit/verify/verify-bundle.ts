import { z } from "zod";
import { AgentFiles } from "../bundle/agent-files";
import { indexSchema, type ListedFile, type Manifest, policyPath, type StoredEvent } from "../bundle/format";
import { type Chain, EMPTY_CHAIN } from "../chain";
import { checkHistory } from "./check-history";
import { checkRequest } from "./check-request";
import { type OpenBundle, openBundle } from "./open-bundle";
import { parseJson, readManifest } from "./read-manifest";

export interface Verdict {
  manifest: Manifest;
  fingerprint: string;
  counts: { requests: number; events: number; receipts: number };
  company: Chain;
  /** A sentence for each thing that is wrong. They hold text from the file. */
  flaws: string[];
}

const publicationSchema = z.object({ subject: z.string(), documentHash: z.string() });

/** The version that an event published, with its hash. Setting up publishes the first. */
function publishedBy({ type, data }: StoredEvent): [version: number, hash: string] | undefined {
  if (type !== "company_set_up" && type !== "policy_published") return undefined;
  const told = publicationSchema.safeParse(data).data;
  return told && [type === "company_set_up" ? 1 : Number(told.subject), told.documentHash];
}

function checkPolicies({ policies }: Manifest, published: Map<number, string>): string[] {
  const listed = new Map(policies.map(({ version, sha256 }) => [version, sha256]));
  return [...new Set([...published.keys(), ...listed.keys()])].flatMap((version) => {
    const [bound, stored] = [published.get(version), listed.get(version)];
    if (bound === stored) return [];
    if (!bound) return `Policy ${policyPath(version)} is added: no event published it.`;
    return `Policy ${policyPath(version)} is ${stored ? "altered" : "missing"}, as the database had it.`;
  });
}

function checkAgentFiles({ files }: Manifest, due: ListedFile[]): string[] {
  const listed = new Map(files.map(({ path, sha256 }) => [path, sha256]));
  return due
    .filter(({ path, sha256 }) => listed.get(path) !== sha256)
    .map(
      ({ path }) => `File ${path} is ${listed.has(path) ? "altered" : "missing"}, as the database had it.`,
    );
}

async function check(bundle: OpenBundle, expectedKey?: string): Promise<Verdict> {
  const { manifest, fingerprint, flaws } = await readManifest(bundle);
  if (expectedKey !== undefined && expectedKey !== fingerprint)
    flaws.unshift(`It names another key than the one you gave, ${expectedKey}.`);
  const report = (found: string[]): void => {
    for (const flaw of found) flaws.push(flaw);
  };
  async function takeListed({ path, sha256 }: ListedFile): Promise<Buffer | undefined> {
    const file = await bundle.take(path);
    if (file?.sha256 !== sha256) flaws.push(`File ${path} is ${file ? "altered" : "missing"}.`);
    return file?.bytes;
  }

  const versions = new Set(manifest.policies.map(({ version }) => version));
  const published = new Map<number, string>();
  const counts = { requests: 0, events: 0, receipts: 0 };
  const agentFiles = new AgentFiles(manifest);
  let company = EMPTY_CHAIN;
  let hasEveryIndex = true;
  for (const part of manifest.indexes) {
    // An altered index is still used, since it may show what else was changed.
    const index = indexSchema.safeParse(parseJson(String(await takeListed(part)))).data;
    if (!index) {
      hasEveryIndex = false;
      flaws.push(`What ${part.path} lists cannot be checked.`);
      continue;
    }
    for (const request of index.requests) {
      report(await checkRequest(bundle, request, versions));
      counts.requests++;
      counts.events += request.history.events.length;
      counts.receipts += request.receipts.length;
    }
    if (index.company) {
      const checked = await checkHistory(bundle, "Company", index.company, company);
      report(checked.flaws);
      if (manifest.withAgents) agentFiles.read(checked.events);
      for (const entry of checked.events.map(publishedBy)) if (entry) published.set(...entry);
      company = { eventCount: index.company.eventCount, chainHead: index.company.chainHead };
    }
  }
  for (const file of [...manifest.policies, ...manifest.files]) await takeListed(file);
  // Without its index, a sound file would pass for an added one.
  if (hasEveryIndex) {
    if (company.eventCount === 0) flaws.push("Company: all its events are missing, as the database had it.");
    report(checkPolicies(manifest, published));
    report(checkAgentFiles(manifest, agentFiles.due()));
    report(bundle.untaken().map((path) => `File ${path} is added.`));
  }
  return { manifest, fingerprint, counts, company, flaws };
}

/** Needs no database or secret. Throws `Unreadable` for a file that cannot be checked at all. */
export async function verifyBundle(file: string, expectedKey?: string): Promise<Verdict> {
  const bundle = await openBundle(file);
  try {
    return await check(bundle, expectedKey);
  } finally {
    bundle.close();
  }
}

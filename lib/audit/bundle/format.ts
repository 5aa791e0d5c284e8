import { createHash, type KeyObject } from "node:crypto";
import { z } from "zod";

// A stored format, which docs/evidence.md describes. A change that older checks would misread needs a new version.

export const FORMAT = "countersign-audit-bundle";
export const FORMAT_VERSION = 1;
export const MANIFEST = "manifest.json";
export const SIGNATURE = "manifest.sig";

export const policyPath = (version: number): string => `policies/${version}.json`;

export const eventSchema = z.strictObject({
  requestId: z.string().nullable(),
  seq: z.int(),
  type: z.string(),
  actorId: z.string().nullable(),
  at: z.string(),
  data: z.unknown(),
  hash: z.string(),
});

const fileSchema = z.object({ path: z.string(), sha256: z.string() });

/** A file of events. Listing each lets a check name the very event that someone edited, even with new hashes. */
const historySchema = fileSchema.extend({
  eventCount: z.int(),
  chainHead: z.string(),
  events: z.array(eventSchema.pick({ seq: true, type: true, hash: true })),
});

const requestSchema = z.object({
  id: z.string(),
  number: z.int(),
  title: z.string(),
  status: z.string(),
  total: z.number(),
  history: historySchema,
  /** `sha256` is the one taken at upload, so a file that was replaced in the database does not match it. */
  receipts: z.array(fileSchema.extend({ name: z.string() })),
});

/** The manifest's long lists are in parts, so that neither writer nor reader holds them whole. */
export const indexSchema = z.object({
  requests: z.array(requestSchema).default([]),
  company: historySchema.optional(),
});

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  company: z.object({ name: z.string(), currency: z.string(), timeZone: z.string() }),
  from: z.string(),
  to: z.string(),
  createdAt: z.string(),
  createdBy: z.string(),
  /** `files` also lists the period's questions from agents, which only an auditor may read. */
  withAgents: z.boolean().optional(),
  publicKey: z.string(),
  indexes: z.array(fileSchema),
  policies: z.array(fileSchema.extend({ version: z.int() })),
  files: z.array(fileSchema),
});

export type StoredEvent = z.output<typeof eventSchema>;
export type ListedFile = z.output<typeof fileSchema>;
export type History = z.output<typeof historySchema>;
export type ListedRequest = z.output<typeof requestSchema>;
export type Index = z.input<typeof indexSchema>;
export type Manifest = z.output<typeof manifestSchema>;

const decisionSchema = z.object({
  seen: z.object({
    policyVersion: z.int(),
    lines: z.array(z.object({ receipts: z.array(z.string()) })),
  }),
});

/** The policy version and receipt hashes that a decision saw. Other events have none. */
export function seenBy({ data }: StoredEvent): { policyVersion?: number; receipts: string[] } {
  const seen = data instanceof Object && "seen" in data && decisionSchema.safeParse(data).data?.seen;
  if (!seen) return { receipts: [] };
  return { policyVersion: seen.policyVersion, receipts: seen.lines.flatMap(({ receipts }) => receipts) };
}

export function keyFingerprint(publicKey: KeyObject): string {
  return createHash("sha256")
    .update(publicKey.export({ type: "spki", format: "der" }))
    .digest("hex");
}

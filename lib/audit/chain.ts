import { extended } from "@/lib/platform/extended";
import { hashJson } from "@/lib/platform/hash-json";

/** An event as it is hashed. This is a stored format. */
export interface Link {
  /** Null in the company's own chain. */
  requestId: string | null;
  seq: number;
  type: string;
  actorId: string | null;
  /** As `toISOString` writes it. */
  at: string;
  data: unknown;
}

export interface Chain {
  eventCount: number;
  /** The last event's hash, and empty before the first. */
  chainHead: string;
}

export const EMPTY_CHAIN: Chain = { eventCount: 0, chainHead: "" };

export function hashOf(previous: string, { requestId, seq, type, actorId, at, data }: Link): string {
  return hashJson({ previous, requestId, seq, type, actorId, at, data });
}

export function extendChain(
  { eventCount, chainHead }: Chain,
  events: Omit<Link, "seq">[],
): Chain & { links: (Link & { hash: string })[] } {
  const links = events.map((event) => {
    const link = extended(event, { seq: ++eventCount });
    chainHead = hashOf(chainHead, link);
    return extended(link, { hash: chainHead });
  });
  return { eventCount, chainHead, links };
}

import type { z } from "zod";
import type { Thread } from "@/lib/hitl/thread";
import type { Caller } from "@/lib/org/company/caller";
import type { Person } from "@/lib/org/company/directory";
import type { InterruptStatus } from "@/prisma/generated/enums";
import type { historyTypeSchema } from "./schema";

export interface HistoryEntry {
  type: z.output<typeof historyTypeSchema>;
  at: string;
  /** Null for what the product did by itself. */
  actorId: string | null;
  onBehalfOf?: string;
  /** Who was asked or reminded. */
  people?: string[];
}

/** Another program's interrupt, and our own thread that waits for its answer. `prisma/schema.prisma` explains it. */
export interface InterruptRecord extends Thread {
  number: number;
  ownerId: string;
  agentThreadId: string;
  agentInterruptId: string;
  agent: string;
  tokenName: string;
  tokenIds: string[];
  askIds: string[];
  title: string;
  value: string;
  responseSchema: string | null;
  status: InterruptStatus;
  resume: string | null;
  answeredById: string | null;
  postedAt: string;
  closedAt: string | null;
  history: HistoryEntry[];
}

export function seesAllInterrupts({ roles }: Pick<Person, "roles">): boolean {
  return roles.includes("auditor");
}

export function canSee(person: Person, { ownerId, askIds, cards }: InterruptRecord): boolean {
  const involved = [ownerId, ...askIds, ...cards.map(({ personId }) => personId)];
  return involved.includes(person.id) || seesAllInterrupts(person);
}

/** An agent's token reads what its owner's agents asked, and not what others ask of its owner. */
export function readsOnlyOwn({ token }: Caller): boolean {
  return token !== undefined && !token.scopes.includes("read");
}

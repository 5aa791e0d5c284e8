import { z } from "zod";
import type { Caller } from "@/lib/org/company/caller";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import type { Prisma } from "@/prisma/generated/client";
import { summarize } from "./present-interrupt";
import { readsOnlyOwn, seesAllInterrupts } from "./record";
import { type InterruptSummary, interruptsQuery } from "./schema";

function visibleTo(caller: Caller): Prisma.InterruptWhereInput {
  if (readsOnlyOwn(caller)) return { ownerId: caller.id };
  if (seesAllInterrupts(caller)) return {};
  return { OR: [{ ownerId: caller.id }, { cards: { some: { personId: caller.id } } }] };
}

export async function listInterrupts(caller: Caller, input: unknown): Promise<Page<InterruptSummary>> {
  const { view, status, threadId, cursor, limit } = parseInput(interruptsQuery, input);
  const from = readCursor(cursor, z.int32()) ?? undefined;
  const card = view === "waiting" ? { open: true } : { answer: { not: null } };
  const rows = await db().interrupt.findMany({
    where: {
      AND: visibleTo(caller),
      status,
      agentThreadId: threadId,
      number: view === "waiting" ? { gt: from } : { lt: from },
      cards: view === "all" ? undefined : { some: { personId: caller.id, ...card } },
    },
    omit: { value: true, responseSchema: true, resume: true, history: true },
    include: { cards: { where: { open: true }, orderBy: [{ askedAt: "asc" }, { personId: "asc" }] } },
    orderBy: { number: view === "waiting" ? "asc" : "desc" },
    take: limit + 1,
  });
  const directory = await loadDirectory();
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) =>
      summarize(directory, {
        ...row,
        postedAt: row.postedAt.toISOString(),
        dueAt: row.dueAt?.toISOString() ?? null,
        closedAt: row.closedAt?.toISOString() ?? null,
      }),
  );
}

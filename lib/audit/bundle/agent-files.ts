import { z } from "zod";
import { today } from "@/lib/platform/clock";
import type { ListedFile, Manifest, StoredEvent } from "./format";

const PARTS = new Map<string, AgentFile["part"]>([
  ["agent_asked", "question"],
  ["agent_answered", "answer"],
]);
const boundSchema = z.object({ subject: z.string().regex(/^\d+$/), documentHash: z.string().optional() });

export interface AgentFile extends ListedFile {
  number: number;
  part: "question" | "answer";
}

/** Reads the company's events for the files that a period's bundle must hold of agents' questions, with their hashes. */
export class AgentFiles {
  private readonly files: AgentFile[] = [];
  private readonly inPeriod = new Set<number>();

  constructor(private readonly period: Pick<Manifest, "from" | "to" | "company">) {}

  read(events: StoredEvent[]): void {
    const { from, to, company } = this.period;
    for (const { type, at, data } of events) {
      const bound = type.startsWith("agent_") && boundSchema.safeParse(data).data;
      if (!bound || Number.isNaN(Date.parse(at))) continue;
      const number = Number(bound.subject);
      const day = today(company.timeZone, new Date(at));
      if (from <= day && day <= to) this.inPeriod.add(number);
      const part = PARTS.get(type);
      if (part)
        this.files.push({
          number,
          part,
          path: `agents/${number}/${part}.json`,
          sha256: bound.documentHash ?? "",
        });
    }
  }

  /** Those of each question that was asked, answered or cancelled in the period. */
  due(): AgentFile[] {
    return this.files.filter(({ number }) => this.inPeriod.has(number));
  }
}

// The smallest form of Countersign: one node that approves up to $1,000, and otherwise asks the manager.
// `lib/hitl` makes the pause outlive the process, and lets it be answered exactly once.
// It needs an open database: `tests/hitl/example.db.test.ts` runs it.
import { randomUUID } from "node:crypto";
import { START, StateGraph } from "@langchain/langgraph";
import { z } from "zod";
import { jsonStore, type StoredThread } from "@/lib/hitl/json-store";
import { Loop, only } from "@/lib/hitl/loop";
import { pausesFor } from "@/lib/hitl/pause";
import { NOT_STARTED } from "@/lib/hitl/thread";

const LIMIT_CENTS = 100_000;

const stateSchema = z.object({ cents: z.int(), outcome: z.string().optional() });
type State = z.output<typeof stateSchema>;
type Expense = StoredThread<State>;

/** What the pause needs to know of the company. */
interface Company {
  manager: string;
}

const approval = pausesFor<Expense, Company>()({
  type: "approval",
  value: z.object({ question: z.string() }),
  answers: {
    approve: { schema: z.object({}) },
    reject: { schema: z.object({ reason: z.string().min(1) }) },
  },
  holders: (_value, _expense, { manager }) => ({ holders: [{ by: manager }] }),
  dueInDays: () => 3,
});

function budgetCheck({ cents }: State): Partial<State> {
  if (cents <= LIMIT_CENTS) return { outcome: "Auto-approved" };
  const answer = approval.ask({ question: "This is over $1,000. Do you approve?" });
  return { outcome: answer.type === "approve" ? "Approved" : `Rejected: ${answer.reason}` };
}

const graph = new StateGraph(stateSchema).addNode("budget_check", budgetCheck).addEdge(START, "budget_check");

interface Expenses {
  submit(by: string, cents: number): Promise<Expense>;
  /** `seen` is the expense as the card showed it. If it has moved on since, this throws a 409. */
  decide(by: string, seen: Expense, type: "approve" | "reject", reason?: string): Promise<Expense>;
}

export async function openExpenses(company: Company): Promise<Expenses> {
  const store = await jsonStore<State>("example_expense");
  const loop = new Loop<Expense, Company, State>({ graph, pauses: [approval], store });
  return {
    async submit(by, cents) {
      const thread = { ...NOT_STARTED, id: randomUUID() };
      return only(await loop.start(company, [{ thread, input: { cents }, by }]));
    },
    async decide(by, { id, version }, type, reason) {
      const prepare = async (): Promise<{ fields: object }> => ({ fields: { reason } });
      return only(await loop.answer(company, [{ id, version, by, type, prepare }]));
    },
  };
}

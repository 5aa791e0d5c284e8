import type { Org } from "@/lib/org/company/org-chart";
import type { Facts } from "./facts";
import { forecast, freshRouting } from "./forecast";
import { planSteps } from "./plan-steps";
import { AUTO_APPROVAL_WINDOW_DAYS, type Policy } from "./policy";
import type { Step } from "./steps";

const WINDOW_MS = AUTO_APPROVAL_WINDOW_DAYS * 86_400_000;

interface Window {
  total: number;
  entries: { at: number; amount: number }[];
}

/** Routes past requests, oldest first, as one policy would have, with the company as it is today. */
export class Replay {
  /** How many cards each person would have been given. */
  readonly load = new Map<string, number>();
  private readonly windows = new Map<string, Window>();
  private readonly asked = new Map<string, string[][]>();
  private readonly org: Org;

  constructor(
    org: Org,
    private readonly policy: Policy,
  ) {
    // Who happens to be away today says nothing about a policy.
    this.org = { ...org, delegations: [] };
  }

  /** The request's steps, and who would be asked at each. */
  route(facts: Facts, submittedAt: number): { steps: Step[]; asked: string[][] } {
    // The 30-day total depends on what this policy would have approved, not on what was.
    const window = this.windows.get(facts.requesterId) ?? { total: 0, entries: [] };
    this.windows.set(facts.requesterId, window);
    while (window.entries[0] && window.entries[0].at <= submittedAt - WINDOW_MS) {
      window.total -= window.entries.shift()?.amount ?? 0;
    }
    const steps = planSteps(this.policy, { ...facts, autoApproved: window.total });
    if (steps.length === 0) {
      window.entries.push({ at: submittedAt, amount: facts.amount });
      window.total += facts.amount;
    }
    const asked = this.whoIsAsked(facts.requesterId, steps);
    for (const id of new Set(asked.flat())) this.load.set(id, (this.load.get(id) ?? 0) + 1);
    return { steps, asked };
  }

  private whoIsAsked(requesterId: string, steps: Step[]): string[][] {
    const key = `${requesterId} ${steps.map((step) => step.key).join()}`;
    const asked =
      this.asked.get(key) ??
      forecast(steps, freshRouting(this.org, this.policy, requesterId, "")).map(({ holders }) =>
        holders.map(({ by }) => by).sort(),
      );
    this.asked.set(key, asked);
    return asked;
  }
}

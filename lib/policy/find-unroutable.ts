import type { Person, Staff } from "@/lib/org/company/directory";
import { lineAbove, type Org } from "@/lib/org/company/org-chart";
import { type Pace, startPacing } from "@/lib/platform/services/pace";
import { amountRange, couldApplyTo } from "./core/feasibility";
import { forecast, freshRouting } from "./core/forecast";
import { addRule } from "./core/plan-steps";
import type { Policy, Rule } from "./core/policy";
import type { Step } from "./core/steps";

/** The longest plans that one person's request could get: each of their rules, with the others that can apply beside it. */
async function longestPlans(rules: Rule[], pace: Pace): Promise<Step[][]> {
  const ranges = rules.map(({ conditions }) => amountRange(conditions));
  const combinations = ranges.map(([over, atMost]) =>
    ranges.flatMap(([from, to], index) => {
      if (Math.max(over, from) >= Math.min(atMost, to)) return [];
      [over, atMost] = [Math.max(over, from), Math.min(atMost, to)];
      return index;
    }),
  );
  const plans = new Map<string, Step[]>();
  for (const indexes of new Map(combinations.map((each) => [each.join(), each])).values()) {
    const plan = indexes.reduce<Step[]>((steps, index) => addRule(steps, rules[index] as Rule, index), []);
    plans.set(plan.map(({ key }) => key).join(), plan);
    await pace();
  }
  return [...plans.values()];
}

/** Whoever routing can reach other than as the requester's manager: by name, by role or as a stand-in, and all above them. */
function singledOut(org: Org, { rules, topApprover }: Policy, date: string): Set<string> {
  const ids = [
    ...rules.flatMap(({ steps }) =>
      steps.flatMap(({ approver }) => ("people" in approver ? approver.people : [])),
    ),
    ...Object.values(org.roleHolders).flat(),
    ...(topApprover ? [topApprover] : []),
    ...org.delegations
      .filter(({ startsOn, endsOn }) => startsOn <= date && date <= endsOn)
      .flatMap(({ personId, delegateId }) => [personId, delegateId]),
  ];
  return new Set([...new Set(ids)].flatMap((id) => [id, ...lineAbove(org, id)]));
}

async function remembered<Value>(
  known: Map<string, Value>,
  key: string,
  make: () => Promise<Value>,
): Promise<Value> {
  if (!known.has(key)) known.set(key, await make());
  return known.get(key) as Value;
}

/** The people who could make a request with a step that nobody can approve, each with that step. */
export async function findUnroutable(
  staff: Staff,
  policy: Policy,
  date: string,
): Promise<{ person: Person; step: Step }[]> {
  const pace = startPacing();
  const special = singledOut(staff, policy, date);
  const withOwnRules = new Set(
    policy.rules.flatMap(({ conditions }) =>
      conditions.flatMap((c) => (c.kind === "requester" ? c.oneOf : [])),
    ),
  );
  const rulesOf = new Map<string, number[]>();
  const plansOf = new Map<string, Step[][]>();
  const vacancies = new Map<string, Step | undefined>();

  async function firstVacancy(person: Person, indexes: number[]): Promise<Step | undefined> {
    const rules = indexes.map((index) => policy.rules[index] as Rule);
    for (const plan of await remembered(plansOf, indexes.join(), () => longestPlans(rules, pace))) {
      const vacancy = forecast(plan, freshRouting(staff, policy, person.id, date)).find(
        ({ vacant }) => vacant,
      );
      if (vacancy) return vacancy.step;
      await pace();
    }
  }

  const unroutable = [];
  for (const person of staff.people.values()) {
    if (!person.canDecide) continue;
    const group = withOwnRules.has(person.id) ? person.id : (person.departmentId ?? "");
    const indexes = await remembered(rulesOf, group, async () =>
      policy.rules.flatMap((rule, index) => (couldApplyTo(rule, person) ? index : [])),
    );
    // Of anyone who is not singled out, routing asks only whether they can decide.
    const line = [person.id, ...lineAbove(staff, person.id)].map((id) =>
      special.has(id) ? id : staff.people.get(id)?.canDecide,
    );
    const step = await remembered(vacancies, `${indexes} ${line}`, () => firstVacancy(person, indexes));
    if (step) unroutable.push({ person, step });
    await pace();
  }
  return unroutable;
}

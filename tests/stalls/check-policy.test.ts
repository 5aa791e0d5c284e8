import fc from "fast-check";
import { expect, test } from "vitest";
import { staffOf } from "@/lib/org/company/staff";
import { forecast, freshRouting } from "@/lib/policy/core/forecast";
import { addRule } from "@/lib/policy/core/plan-steps";
import { findUnroutable } from "@/lib/policy/find-unroutable";

const DAY = "2025-03-03";
const person = (n, manager, extra = {}) => ({
  ...{ id: `p${n}`, email: `p${n}`, name: `p${n}`, roles: [], active: true, departmentId: null },
  ...{ managerId: manager === null ? null : `p${manager}`, ...extra },
});
const step = (approver, mode = "any") => ({ approver, mode, deadlineDays: 3 });

const someone = fc.nat(19).map((n) => `p${n}`);
const anyStep = fc
  .tuple(
    fc.oneof(
      fc.constantFrom({ kind: "manager" }, { kind: "managers_manager" }, { kind: "role", role: "finance" }),
      fc.uniqueArray(someone, { minLength: 1, maxLength: 2 }).map((people) => ({ kind: "people", people })),
    ),
    fc.constantFrom("any", "all"),
  )
  .map((parts) => step(...parts));

test("forecasting once for people who are routed alike finds just whom a forecast for each does", async () => {
  const companies = fc.record({
    places: fc.array(fc.tuple(fc.nat(), fc.nat(11)), { minLength: 20, maxLength: 20 }),
    steps: fc.array(anyStep, { minLength: 1, maxLength: 4 }),
    topApprover: fc.option(someone, { freq: 2 }),
    away: fc.array(fc.tuple(someone, someone), { maxLength: 2 }),
    smallCompany: fc.boolean(),
  });
  let stranded = 0;
  await fc.assert(
    fc.asyncProperty(companies, async ({ places, steps, topApprover, away, smallCompany }) => {
      const rows = places.map(([above, kind], n) =>
        person(n, n < 2 ? null : above % n, { active: kind > 1, roles: kind === 5 ? ["finance"] : [] }),
      );
      const delegations = away.map(([personId, delegateId]) => ({
        personId,
        delegateId,
        startsOn: DAY,
        endsOn: DAY,
      }));
      const staff = { ...staffOf(rows), delegations, smallCompany };
      const policy = { rules: [{ conditions: [], steps }], topApprover };
      const expected = [...staff.people.values()].flatMap(({ id, canDecide }) => {
        const route = forecast(addRule([], policy.rules[0], 0), freshRouting(staff, policy, id, DAY));
        const vacancy = route.find(({ vacant }) => vacant);
        return canDecide && vacancy ? [[id, vacancy.step.key]] : [];
      });
      stranded += expected.length;
      expect(
        (await findUnroutable(staff, policy, DAY)).map(({ person, step }) => [person.id, step.key]),
      ).toEqual(expected);
    }),
    { numRuns: 200 },
  );
  expect(stranded).toBeGreaterThan(0);
});

test("100 rules take as many forecasts at 20,000 people as at 2,400, and give way meanwhile", async () => {
  const rules = Array.from({ length: 100 }, (_, n) => ({
    conditions: [
      { kind: "amount_over", amount: 100 * n },
      { kind: "amount_at_most", amount: 100 * n + 100 },
    ],
    steps: [step({ kind: "manager" }), step({ kind: "people", people: [`p${n % 9}`] })],
  }));
  async function check(size) {
    const rows = Array.from({ length: size }, (_, n) =>
      person(n, n === 0 ? null : n < 100 ? 0 : 1 + (n % 99)),
    );
    const counts = { forecasts: 0, turns: 0 };
    const policy = {
      rules,
      // Each forecast begins by asking for this.
      get topApprover() {
        counts.forecasts++;
        return null;
      },
    };
    const ticking = setInterval(() => counts.turns++, 0);
    await findUnroutable({ ...staffOf(rows), delegations: [], smallCompany: false }, policy, DAY);
    clearInterval(ticking);
    return counts;
  }
  const [small, large] = [await check(2400), await check(20_000)];
  expect(small.forecasts).toBeLessThan(300);
  expect(large.forecasts).toBe(small.forecasts);
  expect(large.turns).toBeGreaterThan(1);
});

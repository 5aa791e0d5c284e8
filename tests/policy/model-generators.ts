import fc from "fast-check";
import { addressOf } from "../support/company";

// The admin keeps their role and stays active, since someone has to make the changes.
const STAFF = ["bea", "cy", "dov", "eli", "fay", "gus", "hal"];
const NAMES = ["admin", ...STAFF];

const { constantFrom: oneOf, record } = fc;
const kind = fc.constant;
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const chance = (inTen) => fc.nat(9).map((roll) => roll < inTen);
const between = (min, max) => fc.integer({ min, max });
const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });

const name = oneOf(...NAMES);
const staff = oneOf(...STAFF);
const names = fc.shuffledSubarray(NAMES, { minLength: 1, maxLength: 3 });
const roles = oneOf([], [], [], ["finance"], ["finance"], ["auditor"], ["admin"], ["auditor", "finance"]);
const category = oneOf("Meals", "Travel", "Software");
const lines = listOf(record({ amount: oneOf(100, 500, 1000, 1001, 5000), category }), 1, 2);

/** Each person reports to someone earlier in the list, or to nobody. */
const people = record(
  Object.fromEntries(
    NAMES.map((account, index) => [
      account,
      record({
        manager: oneOf(null, ...NAMES.slice(0, index), ...NAMES.slice(Math.max(0, index - 2), index)),
        roles: index === 0 ? kind(["admin"]) : roles,
        department: kind(index % 2 ? "Sales" : "Support"),
        active: kind(true),
      }),
    ]),
  ),
);

const days = between(1, 3);
const step = weighted(
  [3, record({ kind: oneOf("manager", "manager", "managers_manager"), days })],
  [2, record({ kind: kind("role"), role: oneOf("finance", "finance", "admin"), all: chance(4), days })],
  [2, record({ kind: kind("people"), people: names, all: chance(6), days })],
);
const condition = weighted(
  [3, record({ kind: kind("amount_over"), value: oneOf(100, 500, 1000) })],
  [1, record({ kind: kind("amount_at_most"), value: oneOf(1000, 2000) })],
  [3, record({ kind: kind("category"), value: category })],
  [1, record({ kind: kind("department"), value: oneOf("Sales", "Support") })],
  [1, record({ kind: kind("requester"), value: names })],
);
const policy = record({
  rules: listOf(record({ when: listOf(condition, 0, 2), ask: listOf(step, 1, 2) }), 2, 4),
  top: fc.option(name, { freq: 2 }),
});

const answer = record({
  move: kind("answer"),
  type: weighted(
    [9, kind("approve")],
    [9, oneOf("edit", "reassign", "reopen")],
    [6, oneOf("send_back", "resubmit", "resubmit")],
    [2, oneOf("reject", "withdraw")],
  ),
  // Which request and which holder are settled during play, so that most answers land somewhere useful.
  pick: fc.nat(999),
  anyRequest: chance(1),
  outsider: weighted([5, kind(null)], [1, name]),
  stale: fc.nat(14).map((roll) => roll === 0),
  to: name,
  lines,
  edit: record({ factor: oneOf(0, 0.5, 1, 1, 2), category }),
});
const update = fc.oneof(
  record({ active: chance(4) }),
  record({ manager: fc.option(name) }),
  record({ roles }),
);
const submission = record({ move: kind("submit"), who: name, lines });
const delegation = record({
  move: kind("delegate"),
  who: name,
  cover: name,
  startsIn: oneOf(0, 0, 2),
  lasts: between(0, 15),
});
const move = weighted(
  [32, answer],
  [5, submission],
  [5, record({ move: kind("update"), who: staff, update })],
  [2, delegation],
  [5, record({ move: kind("wait"), days })],
  [2, record({ move: kind("small"), on: chance(7) })],
  [1, record({ move: kind("publish"), policy })],
);

const opening = fc.tuple(listOf(submission, 3, 3), listOf(delegation, 0, 6)).map((lists) => lists.flat());

export const scenario = fc.noBias(record({ people, policy, opening, moves: listOf(move, 45, 45) }));

export function toDraft({ rules, top }) {
  const toCondition = ({ kind, value }) => {
    if (typeof value === "number") return { kind, amount: String(value) };
    return { kind, oneOf: kind === "requester" ? value.map(addressOf) : [value] };
  };
  const toStep = ({ kind, role, people, all, days }) => ({
    approver: { kind, role, people: people?.map(addressOf) },
    mode: all ? "all" : "any",
    deadlineDays: days,
  });
  return {
    rules: rules.map(({ when, ask }) => ({ conditions: when.map(toCondition), steps: ask.map(toStep) })),
    topApprover: top && addressOf(top),
  };
}

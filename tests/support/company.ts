import { decideRequest } from "@/lib/expenses/commands/decide-request";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { listEvents } from "@/lib/expenses/queries/list-events";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { setUpCompany, setupToken } from "@/lib/ops/company/set-up-company";
import { changeDirectory } from "@/lib/org/company/change-company";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { readPlacement } from "@/lib/org/people/placement";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { addressOf, DEMO_PEOPLE } from "@/prisma/demo/people";

export { addressOf };

export const MANAGER = { approver: { kind: "manager" } };
export const FINANCE = { approver: { kind: "role", role: "finance" } };
export const named = (mode, ...accounts) => ({
  approver: { kind: "people", people: accounts.map(addressOf) },
  mode,
});
export const over = (amount) => ({ kind: "amount_over", amount });
export const rule = (conditions, ...steps) => ({ conditions: [conditions].flat(), steps });
export const TWO_STEP_RULES = [rule(over("1000"), MANAGER), rule(over("10000"), MANAGER, FINANCE)];

export const SETUP = {
  companyName: "Test Co",
  currency: "USD",
  timeZone: "UTC",
  limit: "1000",
  name: "Adam Kowalski",
  email: addressOf("admin"),
  password: "a long test password",
};

/** Everyone, by the part of their address before the @. */
export async function everyone(): Promise<Record<string, Person>> {
  const { people } = await loadDirectory();
  return Object.fromEntries([...people.values()].map((person) => [person.email.split("@")[0], person]));
}

/** Adds people who have joined, without the slow password hash. Managers must come before their reports. */
export async function addPeople(people) {
  for (const { account, name = account, manager, department, roles = [] } of people) {
    await changeDirectory(async (directory) => {
      const placement = await readPlacement(directory, {
        manager: manager && addressOf(manager),
        department,
      });
      const data = { email: addressOf(account), name, roles, joined: true, ...placement };
      await db().person.upsert({ where: { email: data.email }, create: data, update: data });
    });
  }
  return everyone();
}

/** A company with the demo's people and policy, and no history. Pass `rules: null` for a fresh install's policy. */
export async function createCompany({ people = DEMO_PEOPLE, rules = TWO_STEP_RULES, ...setup } = {}) {
  await setUpCompany({ ...SETUP, token: setupToken(), ...setup });
  const company = await addPeople(people);
  if (rules) await publishPolicy(company.admin, { rules });
  return company;
}

let merchants = 0;

/** Each is at a merchant of its own, so that no two are a duplicate or a split purchase. */
export const line = (amount, extra = {}) => ({
  amount,
  date: today("UTC"),
  merchant: `Merchant ${++merchants}`,
  ...extra,
});

/** `lines` is an amount, or a list of amounts or whole lines. */
export function submit(person, lines, extra = {}) {
  const body = [lines].flat().map((given) => (typeof given === "string" ? line(given) : given));
  return submitRequest(person, { title: "A trip", lines: body, ...extra });
}

export function answer(person, request, type = "approve", extra = {}) {
  return decideRequest(person, request.id, { type, version: request.version, ...extra });
}

export const waitingOn = (request) => request.waitingOn.map((address) => address.split("@")[0]).sort();
export const inboxOf = async (person) => (await listInbox(person, {})).items;
export const historyOf = async (person, request) =>
  (await listEvents(person, request.id, { limit: 100 })).items;
/** Leaves out "no receipt", which nearly every test's request has. */
export const kindsOf = ({ findings }) =>
  findings.map(({ kind }) => kind).filter((kind) => kind !== "no_receipt");

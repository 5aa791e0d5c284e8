import { beforeEach } from "vitest";
import { reopenRequest } from "@/lib/expenses/commands/reopen-request";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { setDelegation } from "@/lib/org/people/delegations";
import { updatePerson } from "@/lib/org/people/update-person";
import { atTime } from "@/lib/platform/clock";
import { Problem } from "@/lib/platform/problem";
import { addressOf, answer, createCompany, line, waitingOn } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

/** Starts each test with the demo's people and policy. The result is filled in before the first. */
export function useCompany() {
  const people = {};
  const restore = remembered(createCompany);
  useDatabase();
  beforeEach(async () => {
    Object.assign(people, await restore());
  });
  return people;
}

/** The HTTP status that a call would have. */
export async function statusOf(call) {
  try {
    await call();
    return 200;
  } catch (error) {
    if (error instanceof Problem) return error.status;
    throw error;
  }
}

export const refusal = (path, words) => ({ status: 422, errors: { [path]: words } });

export const MONDAY = Date.parse("2025-03-03T12:00:00Z");
export const onDay = (day, work) => atTime(new Date(MONDAY + day * 86_400_000), work);
export const dateOf = (day) => new Date(MONDAY + day * 86_400_000).toISOString().slice(0, 10);

export const reopen = (person, { id, version }) => reopenRequest(person, id, { version, comment: "A slip" });
export const withdraw = (person, { id, version }) => withdrawRequest(person, id, { version });
export const reassign = (person, request, to) => answer(person, request, "reassign", { to: addressOf(to) });
export const edit = (person, request, change, index = 0) =>
  answer(person, request, "edit", { lines: [{ id: request.lines[index].id, ...change }] });
export const resubmit = (person, { id, version }, amount, extra = {}) =>
  resubmitRequest(person, id, { version, title: "A trip", lines: [line(amount, extra)] });

export const change = (admin, account, input) => updatePerson(admin, addressOf(account), input);
export const delegate = (actor, from, to, startsOn = "2020-01-01", endsOn = "2199-01-01") =>
  setDelegation(actor, { person: addressOf(from), delegate: addressOf(to), startsOn, endsOn });
export const holdersOf = async (viewer, { id }) => waitingOn(await getRequest(viewer, id));

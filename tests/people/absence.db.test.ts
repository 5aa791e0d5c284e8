import { describe, expect, test } from "vitest";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { countWaiting } from "@/lib/notifications/store";
import { updateSettings } from "@/lib/ops/company/update-settings";
import { endDelegation } from "@/lib/org/people/delegations";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { change, dateOf, delegate, holdersOf, onDay, refusal, useCompany } from "../policy/support";
import {
  answer,
  historyOf,
  inboxOf,
  named,
  over,
  rule,
  submit,
  TWO_STEP_RULES,
  waitingOn,
} from "../support/company";

const people = useCompany();
const holders = (request) => holdersOf(people.admin, request);
const update = (account, input) => change(people.admin, account, input);
const cardsOf = async (account) => (await inboxOf(people[account])).length;
const stuck = async () =>
  (await listRequests(people.admin, { stuck: "true" })).items.map(({ number, stuckBecause }) => [
    number,
    stuckBecause,
  ]);

describe("when the company changes", () => {
  test("a deactivated manager's cards, and new ones, go to the next in line", async () => {
    const waiting = await submit(people.employee, "1500");
    await update("manager", { active: false });
    await submit(people.priya, "1500");
    expect([await cardsOf("manager"), await cardsOf("director")]).toEqual([0, 2]);
    expect((await historyOf(people.admin, waiting)).at(-1)).toMatchObject({
      type: "rerouted",
      people: ["director@example.com"],
    });
    expect((await answer(people.director, waiting)).status).toBe("approved");
  });

  test("a request sent as its manager is deactivated is not left with them", async () => {
    const send = () => submit(people.employee, "1500");
    await Promise.all([send(), send(), update("manager", { active: false }), send(), send()]);
    expect([await cardsOf("manager"), await cardsOf("director")]).toEqual([0, 4]);
  });

  test("a new manager gets the card, and the old one can no longer decide", async () => {
    const request = await submit(people.employee, "1500");
    await update("employee", { manager: "lead@example.com" });
    expect([await cardsOf("manager"), await cardsOf("lead")]).toEqual([0, 1]);
    await expect(answer(people.manager, request)).rejects.toMatchObject({ status: 403 });
  });

  test("a leaver's seat in an all-of step moves up, and is not dropped", async () => {
    await publishPolicy(people.admin, { rules: [rule(over("1"), named("all", "lead", "finance"))] });
    const request = await answer(people.finance, await submit(people.employee, "5"));
    await update("lead", { active: false });
    expect(await holders(request)).toEqual(["director"]);
  });

  test("the policy's top approver decides for the person at the top", async () => {
    await publishPolicy(people.admin, { rules: TWO_STEP_RULES, topApprover: "lead@example.com" });
    expect(waitingOn(await submit(people.director, "5000"))).toEqual(["lead"]);
    expect(waitingOn(await submit(people.employee, "5000"))).toEqual(["manager"]);
  });

  test("one person fills two steps only under the small-company setting, and never their own", async () => {
    for (const account of ["finance", "treasury"]) await update(account, { roles: [] });
    await update("manager", { roles: ["finance"] });
    const request = await answer(people.manager, await submit(people.employee, "15000"));
    const own = await answer(people.director, await submit(people.manager, "15000"));
    expect(await stuck()).toEqual([
      [own.number, "nobody_eligible"],
      [request.number, "nobody_eligible"],
    ]);
    await updateSettings(people.admin, { smallCompany: true });
    expect((await answer(people.manager, request)).status).toBe("approved");
    const approvals = (await historyOf(people.admin, request)).filter(({ type }) => type === "approve");
    expect(approvals.map(({ smallCompany }) => smallCompany)).toEqual([undefined, true]);
    expect(await stuck()).toEqual([[own.number, "nobody_eligible"]]);
  });
});

describe("a delegation", () => {
  test("covers waiting cards from its first day to its last, in the company's time zone", async () => {
    await updateSettings(people.admin, { timeZone: "America/Los_Angeles" });
    await onDay(0, () => submit(people.employee, "1500"));
    await onDay(0, () => delegate(people.admin, "manager", "lead", dateOf(1), dateOf(2)));
    // Day 0 is noon UTC, and midnight in Los Angeles is 20 hours later.
    for (const [hours, cards] of [
      [19.9, 0],
      [20, 1],
      [67.9, 1],
      [68, 0],
    ]) {
      await onDay(hours / 24, runTimers);
      expect([await cardsOf("manager"), await cardsOf("lead")], `${hours} hours on`).toEqual([1, cards]);
    }
  });

  test("does not chain, and can be ended early", async () => {
    const request = await submit(people.employee, "1500");
    const { id } = await delegate(people.manager, "manager", "lead");
    await delegate(people.lead, "lead", "sofia");
    expect(await holders(request)).toEqual(["lead", "manager"]);
    await expect(endDelegation(people.lead, id)).rejects.toMatchObject({ status: 403 });
    await endDelegation(people.manager, id);
    expect(await cardsOf("lead")).toBe(0);
  });

  test("never reaches the requester, their reports, or anyone outside a step's role", async () => {
    await delegate(people.director, "director", "employee");
    await delegate(people.manager, "manager", "employee");
    await delegate(people.finance, "finance", "lead");
    expect(waitingOn(await submit(people.employee, "1500"))).toEqual(["manager"]);
    const first = await submit(people.manager, "15000");
    expect(waitingOn(first)).toEqual(["director"]);
    expect(waitingOn(await answer(people.director, first))).toEqual(["finance", "treasury"]);
  });

  test("uses up both the delegate and the person they signed for", async () => {
    await update("manager", { roles: ["finance"] });
    await delegate(people.manager, "manager", "finance");
    expect(waitingOn(await answer(people.finance, await submit(people.employee, "15000")))).toEqual([
      "treasury",
    ]);
  });

  test("is refused when its people or dates make no sense", async () => {
    await onDay(0, () => delegate(people.manager, "manager", "lead", dateOf(5), dateOf(7)));
    for (const [to, first, last, field] of [
      ["manager", 0, 1, "delegate"],
      ["auditor", 0, 1, "delegate"],
      ["sofia", 2, 1, "endsOn"],
      ["sofia", -3, -1, "endsOn"],
      ["sofia", 7, 9, "startsOn"],
    ]) {
      await expect(
        onDay(0, () => delegate(people.manager, "manager", to, dateOf(first), dateOf(last))),
      ).rejects.toMatchObject(refusal(field, expect.any(String)));
    }
  });
});

describe("a deadline", () => {
  const timed = async (request) =>
    (await historyOf(people.admin, request))
      .filter(({ type }) => type === "reminded" || type === "escalated")
      .map((event) => `${event.type} ${event.people.map((address) => address.split("@")[0]).sort()}`);

  test("reminds, then escalates, and never approves", async () => {
    const request = await onDay(0, () => submit(people.employee, "1500"));
    await onDay(2.99, runTimers);
    expect([await timed(request), await stuck()]).toEqual([[], []]);
    await onDay(3, () => Promise.all([runTimers(), runTimers()]));
    expect([await timed(request), await stuck()]).toEqual([["reminded manager"], [[1, "overdue"]]]);
    for (const day of [6, 400]) await onDay(day, runTimers);
    expect(await timed(request)).toEqual([
      "reminded manager",
      "escalated director",
      "reminded director,manager",
    ]);
    expect(await countWaiting(people.admin)).toMatchObject({ stuck: 1 });
    expect((await answer(people.director, request)).outcome).toBe("Approved by manager");
    expect(await stuck()).toEqual([]);
  });

  test("keeps a role's step within the role", async () => {
    const request = await onDay(0, async () =>
      answer(people.manager, await submit(people.employee, "15000")),
    );
    for (const day of [3, 6]) await onDay(day, runTimers);
    expect(await timed(request)).toEqual(Array(2).fill("reminded finance,treasury"));
  });

  test("starts over in new hands, who are not shown as having had it for longer", async () => {
    const { id } = await onDay(0, () => submit(people.employee, "1500"));
    await onDay(3, runTimers);
    await onDay(4, () => update("employee", { manager: "lead@example.com" }));
    expect(await getRequest(people.employee, id)).toMatchObject({
      waitingSince: `${dateOf(4)}T12:00:00.000Z`,
      dueAt: `${dateOf(7)}T12:00:00.000Z`,
      stuckBecause: null,
    });
  });

  test("does not run while the requester has it", async () => {
    const sent = await onDay(0, async () =>
      answer(people.manager, await submit(people.employee, "1500"), "send_back"),
    );
    await onDay(30, runTimers);
    expect([await timed(sent), await stuck()]).toEqual([[], []]);
  });
});

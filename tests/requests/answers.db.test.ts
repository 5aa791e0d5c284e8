import { describe, expect, test } from "vitest";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { decideInBulk } from "@/lib/expenses/commands/decide-request";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { atTime, daysFromNow } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { publishPolicy } from "@/lib/policy/publish-policy";
import { change, delegate, edit, reassign, refusal, resubmit, useCompany, withdraw } from "../policy/support";
import {
  answer,
  historyOf,
  inboxOf,
  line,
  named,
  over,
  rule,
  submit,
  TWO_STEP_RULES,
  waitingOn,
} from "../support/company";

const people = useCompany();
const saying = (words) => expect.stringContaining(words);
const eventOf = async (request, type) =>
  (await historyOf(people.admin, request)).findLast((e) => e.type === type);

describe("edit and approve", () => {
  test("lowers and recategorises, and keeps before and after", async () => {
    const request = await submit(people.employee, ["900", line("600", { category: "Meals" })]);
    const edited = await edit(people.manager, request, { amount: "450.50", category: "Travel" }, 1);
    expect(edited).toMatchObject({ outcome: "Approved by manager", total: { amount: "1350.50" } });
    expect((await getRequest(people.employee, request.id)).lines).toMatchObject([
      { amount: "900.00" },
      { id: request.lines[1].id, amount: "450.50", category: "Travel" },
    ]);
    expect((await eventOf(request, "edit")).edits).toMatchObject([
      {
        before: { amount: { amount: "600.00" }, category: "Meals" },
        after: { amount: { amount: "450.50" }, category: "Travel" },
      },
    ]);
  });

  test("lets a delegate refuse one line, and the history names both people", async () => {
    await delegate(people.manager, "manager", "lead");
    const request = await edit(people.lead, await submit(people.employee, ["900", "600"]), { amount: "0" });
    expect(request).toMatchObject({ status: "approved", total: { amount: "600.00" } });
    expect(await eventOf(request, "edit")).toMatchObject({
      actor: "lead@example.com",
      onBehalfOf: "manager@example.com",
      names: { "lead@example.com": "Lena Brandt", "manager@example.com": "Marcus Oyelaran" },
    });
  });

  test("refuses a raise, even one that another line makes up for, and a line that is not there", async () => {
    const request = await submit(people.employee, ["900", "600"]);
    const [first, second] = request.lines.map(({ id }) => id);
    const lowered = { id: first, amount: "1" };
    for (const [other, field] of [
      [{ id: second, amount: "600.01" }, "amount"],
      [{ id: second, amount: "-1" }, "amount"],
      [{ id: second, category: "Yachts" }, "category"],
      [{ id: first, amount: "2" }, "id"],
      [{ id: "other" }, "id"],
    ]) {
      await expect(
        answer(people.manager, request, "edit", { lines: [lowered, other] }),
      ).rejects.toMatchObject(refusal(`lines.1.${field}`, expect.any(String)));
    }
    expect(await getRequest(people.employee, request.id)).toMatchObject({
      version: 1,
      total: { amount: "1500.00" },
    });
  });

  test.each(["500", "0"])("down to %s removes no step", async (amount) => {
    const request = await edit(people.manager, await submit(people.employee, "15000"), { amount });
    expect(waitingOn(request)).toEqual(["finance", "treasury"]);
  });

  test("adds the step that a new category calls for", async () => {
    const software = rule({ kind: "category", oneOf: ["Software"] }, named("any", "admin"));
    await publishPolicy(people.admin, { rules: [...TWO_STEP_RULES, software] });
    const request = await edit(people.manager, await submit(people.employee, "1500"), {
      category: "Software",
    });
    expect(waitingOn(request)).toEqual(["admin"]);
  });
});

describe("send back", () => {
  test("pauses on the requester, and the card returns with every button working", async () => {
    for (const type of ["approve", "reject", "edit", "send_back", "reassign"]) {
      const request = await submit(people.employee, ["900", "600"]);
      const sent = await answer(people.manager, request, "send_back", { comment: "Which client?" });
      expect(sent).toMatchObject({ status: "changes_requested", question: "Which client?" });
      expect(waitingOn(sent)).toEqual(["employee"]);
      expect(await inboxOf(people.manager)).toEqual([]);

      await resubmit(people.employee, sent, "1400");
      const [card] = await inboxOf(people.manager);
      expect(card.allowed).toContain(type);
      expect(card.request.lines).toMatchObject([{ amount: "1400.00" }]);
      await expect(answer(people.manager, request)).rejects.toThrow("already resubmitted");
      const lines = type === "edit" ? [{ id: card.request.lines[0].id, amount: "1" }] : undefined;
      const extra = { to: "lead@example.com", lines };
      expect((await answer(people.manager, card.request, type, extra)).version).toBe(4);
    }
  });

  test("a resubmission voids earlier approvals", async () => {
    const second = await answer(people.manager, await submit(people.employee, "15000"));
    const again = await resubmit(people.employee, await answer(people.finance, second, "send_back"), "15000");
    expect(waitingOn(again)).toEqual(["manager"]);
    expect(waitingOn(await answer(people.manager, again))).toEqual(["finance", "treasury"]);
  });

  test("a resubmission that is now small still goes to a person, and only to one", async () => {
    const sent = await answer(people.manager, await submit(people.employee, "15000"), "send_back");
    const again = await resubmit(people.employee, sent, "5");
    expect(again.question).toBe("Amount $5.00 needs a review. Do you approve?");
    expect((await answer(people.manager, again)).outcome).toBe("Approved by manager");
  });
});

describe("reassign", () => {
  test("hands the card on, and it comes back if that person leaves", async () => {
    const request = await reassign(people.manager, await submit(people.employee, "1500"), "lead");
    expect(waitingOn(request)).toEqual(["lead"]);
    expect(await inboxOf(people.manager)).toEqual([]);
    expect(await eventOf(request, "reassign")).toMatchObject({ people: ["lead@example.com"] });
    await change(people.admin, "lead", { active: false });
    expect((await answer(people.manager, request)).status).toBe("approved");
  });

  test("refuses each person who may not have the step", async () => {
    const first = await submit(people.manager, "15000");
    const refuses = (actor, request, to, words) =>
      expect(reassign(actor, request, to)).rejects.toMatchObject(refusal("to", saying(words)));
    await refuses(people.director, first, "manager", "their own request");
    await refuses(people.director, first, "employee", "report to the requester");
    await refuses(people.director, first, "auditor", "cannot decide");
    await refuses(people.director, first, "director", "already have it");
    await refuses(people.director, first, "nobody", "Nobody here");
    const second = await answer(people.treasury, await reassign(people.director, first, "treasury"));
    await refuses(people.finance, second, "treasury", "already approved");
    await refuses(people.finance, second, "lead", "finance role");
  });

  describe("in an all-of step", () => {
    const start = async () => {
      await publishPolicy(people.admin, { rules: [rule(over("1"), named("all", "lead", "finance"))] });
      return submit(people.employee, "1500");
    };

    test("a seat can go back to its owner, but not to the owner of another", async () => {
      const handed = await reassign(people.lead, await start(), "sofia");
      expect(waitingOn(handed)).toEqual(["finance", "sofia"]);
      await expect(reassign(people.sofia, handed, "finance")).rejects.toMatchObject({ status: 422 });
      expect(waitingOn(await reassign(people.sofia, handed, "lead"))).toEqual(["finance", "lead"]);
    });

    test("an admin hands on the first unsigned seat, wherever it has moved", async () => {
      const handed = await reassign(people.lead, await start(), "sofia");
      expect(waitingOn(await reassign(people.admin, handed, "priya"))).toEqual(["finance", "priya"]);
    });
  });
});

test("withdrawing takes the card away, and a late answer is told so", async () => {
  const request = await submit(people.employee, "1500");
  expect(await withdraw(people.employee, request)).toMatchObject({ outcome: "Withdrawn by requester" });
  expect(await inboxOf(people.manager)).toEqual([]);
  await expect(answer(people.manager, request)).rejects.toThrow("already withdrew");
});

test("both sides can comment, and an open card stays good", async () => {
  const request = await submit(people.employee, "1500");
  await commentOnRequest(people.manager, request.id, { comment: "For whom?" });
  await commentOnRequest(people.employee, request.id, { comment: "Acme" });
  await expect(commentOnRequest(people.employee, request.id, { comment: " " })).rejects.toThrow("Write a");
  expect((await historyOf(people.employee, request)).slice(-2)).toMatchObject([
    { type: "comment", actor: "manager@example.com", comment: "For whom?" },
    { type: "comment", actor: "employee@example.com", comment: "Acme" },
  ]);
  expect((await answer(people.manager, request)).status).toBe("approved");
});

describe("in bulk", () => {
  const item = ({ id, version }, type = "approve") => ({ requestId: id, version, type });
  const statuses = async (person, decisions) =>
    (await decideInBulk(person, { decisions })).results.map(({ status }) => status);
  const many = (count, person) => Promise.all(Array.from({ length: count }, () => submit(person, "1500")));

  test("each item has its own result, and a bad one fails no other", async () => {
    const [good, bad, stale] = await many(3, people.employee);
    await answer(people.manager, stale, "send_back");
    const [own, unseen] = [await submit(people.manager, "1500"), await submit(people.colleague, "1500")];
    const decisions = [stale, good, good, own, unseen, { id: "nonsense", version: 1 }].map((one) =>
      item(one),
    );
    expect(await statuses(people.manager, [...decisions, { ...item(bad, "reject"), comment: "No" }])).toEqual(
      [409, 200, 409, 403, 404, 404, 200],
    );
    expect(await getRequest(people.admin, good.id)).toMatchObject({ status: "approved" });
    expect(await getRequest(people.admin, bad.id)).toMatchObject({ status: "rejected", remark: "No" });
  });

  test("500 go through, and 501 are refused whole", async () => {
    const decisions = [];
    while (decisions.length < 500)
      decisions.push(...(await many(10, people.employee)).map((one) => item(one)));
    await expect(statuses(people.manager, [...decisions, decisions[0]])).rejects.toMatchObject(
      refusal("decisions", saying("at most 500")),
    );
    expect(await statuses(people.manager, decisions)).toEqual(Array(500).fill(200));
    expect(await db().request.count({ where: { status: "approved" } })).toBe(500);
    expect(await inboxOf(people.manager)).toEqual([]);
  });

  test("two batches at once, in opposite orders, decide each request once", async () => {
    const requests = await many(10, people.director);
    const [approvals, rejections] = await Promise.all([
      statuses(
        people.finance,
        requests.map((one) => item(one)),
      ),
      statuses(people.treasury, requests.map((one) => item(one, "reject")).toReversed()),
    ]);
    expect(approvals.map((status, i) => [status, rejections.at(-1 - i)].sort())).toEqual(
      Array(10).fill([200, 409]),
    );
  });
});

test("an approval with lowered lines is refused, and one with its lines as they are is not", async () => {
  const request = await submit(people.employee, "1500");
  const lines = [{ id: request.lines[0].id, amount: "1200" }];
  await expect(answer(people.manager, request, "approve", { lines })).rejects.toMatchObject({ status: 422 });
  expect((await answer(people.manager, request, "approve", { lines: request.lines })).status).toBe(
    "approved",
  );
});

test("an admin cannot take a waiting request by becoming its requester's manager", async () => {
  const request = await submit(people.employee, "1500");
  const becomeManager = () => change(people.admin, "employee", { manager: people.admin.email });
  await expect(becomeManager()).rejects.toThrow("give it to you");
  await atTime(daysFromNow(4), runTimers);
  await expect(becomeManager()).rejects.toThrow("give it to you");
  await answer(people.manager, request);
  expect((await becomeManager()).manager).toBe(people.admin.email);
});

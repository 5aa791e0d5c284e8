import pg from "pg";
import { expect, test } from "vitest";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { runTimers } from "@/lib/expenses/commands/run-timers";
import { setMailChoice } from "@/lib/notifications/list-notifications";
import { command } from "@/lib/org/company/command";
import { loadDirectory, readDirectory } from "@/lib/org/company/load-directory";
import { deleteInvitation } from "@/lib/org/people/change-invitation";
import { invitePerson } from "@/lib/org/people/invite-person";
import { database, sql } from "@/lib/platform/database/database";
import { LOCKS } from "@/lib/platform/database/locks";
import { change, statusOf, useCompany } from "../policy/support";
import { addressOf, answer, inboxOf, line, submit } from "../support/company";
import { onServer } from "../support/database";

const people = useCompany();

test("a server that is some changes behind reads only who changed, and ends with what a whole read gives", async () => {
  const known = [await loadDirectory()];
  for (const next of [
    () => setMailChoice(people.employee, { mail: "digest" }),
    () => invitePerson(people.admin, { email: addressOf("new"), name: "Aaron New", roles: ["finance"] }),
    () => change(people.admin, "colleague", { manager: addressOf("auditor") }),
    () => change(people.admin, "treasury", { active: false }),
    () => deleteInvitation(people.admin, addressOf("new")),
  ]) {
    await next();
    const whole = await readDirectory();
    expect(await loadDirectory()).toEqual(whole);
    // A call that saw an older version a moment ago also asks a server that is up to date.
    known.push(await loadDirectory());
    for (const old of known) {
      const caughtUp = await readDirectory(old);
      expect(caughtUp).toEqual(whole);
      expect(caughtUp.people.get(people.director.id)).toBe(old.people.get(people.director.id));
    }
  }
});

test("the timer moves the cards and counts the budget that a stopped server left", async () => {
  const request = await submit(people.employee, [line("2000", { category: "Travel" })]);
  await sql(`CREATE FUNCTION stop() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Stopped'; END $$;
    CREATE TRIGGER stop BEFORE INSERT ON card FOR EACH ROW EXECUTE FUNCTION stop();
    CREATE TRIGGER stop BEFORE INSERT ON budget_use FOR EACH ROW EXECUTE FUNCTION stop()`);
  try {
    await change(people.admin, "employee", { manager: addressOf("lead") });
    await expect(
      setBudget(people.finance, { category: "Travel", period: "year", amount: "5000" }),
    ).rejects.toThrow("Stopped");
  } finally {
    await sql("DROP FUNCTION stop CASCADE");
  }
  // The card has not moved, and already gives its holder no say.
  expect(await statusOf(() => answer(people.manager, request))).toBe(403);
  await submit(people.colleague, [line("30", { category: "Travel" })]);
  await runTimers();
  expect((await inboxOf(people.lead)).map(({ requestId }) => requestId)).toEqual([request.id]);
  expect(await inboxOf(people.manager)).toEqual([]);
  expect((await listBudgets(people.finance)).items[0].used.amount).toBe("2030.00");
});

test.runIf(onServer)(
  "while a long command runs and a change waits for it, everyone else carries on",
  async () => {
    const long = new pg.Client(database().pool.options.connectionString);
    await long.connect();
    try {
      await long.query(`BEGIN; SELECT pg_advisory_xact_lock_shared(${LOCKS.directory})`);
      const budget = { category: "Travel", period: "year", amount: "5000" };
      const waiting = setBudget(people.finance, budget);
      for (const amount of ["1", "2", "3"])
        expect((await submit(people.employee, amount)).status).toBe("approved");
      expect(await setMailChoice(people.employee, { mail: "digest" })).toEqual({ mail: "digest" });
      expect(await statusOf(() => setBudget(people.employee, budget))).toBe(403);
      expect((await loadDirectory()).budgets).toEqual([]);
      await long.query("COMMIT");
      expect((await waiting).amount.amount).toBe("5000.00");
    } finally {
      await long.end();
    }
  },
);

test.runIf(onServer)(
  "one person's flood of waiting commands leaves connections for everyone else",
  async () => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const flood = Array.from({ length: 20 }, () => command(people.employee, () => held));
    try {
      expect((await submit(people.colleague, "5")).status).toBe("approved");
    } finally {
      release();
    }
    await Promise.all(flood);
  },
);

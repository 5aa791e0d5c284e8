import pg from "pg";
import { expect, test } from "vitest";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { forReader } from "@/lib/platform/call-locale";
import { database, sql } from "@/lib/platform/database/database";
import { groupedTransaction } from "@/lib/platform/database/group-commands";
import { Problem } from "@/lib/platform/problem";
import { statusOf, useCompany } from "../policy/support";
import { answer, kindsOf, line, submit } from "../support/company";
import { onServer } from "../support/database";

const people = useCompany();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const requesters = () => [people.employee, people.colleague, people.priya, people.jonas];
const commits = async () => (await sql("SELECT count(DISTINCT xmin::text) AS count FROM request"))[0].count;
const titles = async () => (await sql("SELECT title FROM request ORDER BY title")).map(({ title }) => title);

test("commands that arrive together share their commits, and each gets its own answer", async () => {
  const sent = times(16, (index) => submit(requesters()[index % 4], `${index + 1}`, { title: `T${index}` }));
  const requests = await Promise.all(sent);
  expect(requests.map(({ title, total }) => [title, total.amount])).toEqual(
    times(16, (index) => [`T${index}`, `${index + 1}.00`]),
  );
  expect(new Set(requests.map(({ number }) => number)).size).toBe(16);
  expect(await commits()).toBeLessThanOrEqual(4);
});

test("of one purchase sent eight times at once, seven are flagged as duplicates", async () => {
  const same = line("20");
  const requests = await Promise.all(times(8, () => submit(people.employee, [same])));
  expect(requests.filter((request) => kindsOf(request).includes("duplicate"))).toHaveLength(7);
});

test("eight requests at once fill a budget exactly once", async () => {
  await setBudget(people.finance, { category: "Training", period: "year", amount: "100" });
  const requests = await Promise.all(
    times(8, (index) => submit(requesters()[index % 4], [line("40", { category: "Training" })])),
  );
  expect(requests.filter((request) => !kindsOf(request).includes("over_budget"))).toHaveLength(2);
  expect(await sql("SELECT amount FROM budget_use")).toEqual([{ amount: 32_000 }]);
});

test("eight answers or eight repeats of a key at once count as one", async () => {
  const send = () => submitRequest(people.employee, { title: "Once", lines: [given] }, "a key");
  const given = line("2000");
  const [request, ...repeats] = await Promise.all(times(8, send));
  expect(repeats.map(({ id }) => id)).toEqual(times(7, () => request.id));
  const statuses = await Promise.all(times(8, () => statusOf(() => answer(people.manager, request))));
  expect(statuses.sort()).toEqual([200, ...times(7, () => 409)]);
});

test("a refusal reaches only its own caller, in their language, and the group still commits as one", async () => {
  const refused = () => submit(people.auditor, "5").catch(({ message }) => message);
  const alone = [await forReader("vi", refused), await forReader("en", refused)];
  const [vietnamese, english] = await Promise.all([
    forReader("vi", refused),
    forReader("en", refused),
    ...times(6, (index) => submit(requesters()[index % 4], "5")),
  ]);
  expect(vietnamese).not.toBe(english);
  expect([vietnamese, english]).toEqual(alone);
  expect(await titles()).toHaveLength(6);
  expect(await commits()).toBeLessThanOrEqual(3);
});

test.each([
  ["a failed statement", () => sql("SELECT 1 / 0")],
  ["a fault", () => Promise.reject(new TypeError("A fault"))],
  ["a refusal", () => Promise.reject(new Problem("conflict", "Refused"))],
])("%s after a write undoes that write, and the rest of its group is stored once", async (_, fail) => {
  const failing = groupedTransaction(async () => {
    await sql("INSERT INTO department (id, name) VALUES (gen_random_uuid(), 'Undone')");
    await fail();
  });
  const others = times(6, (index) => submit(requesters()[index % 4], "5", { title: `T${index}` }));
  const outcomes = await Promise.allSettled([failing, ...others]);
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", ...times(6, () => "fulfilled")]);
  expect(await titles()).toEqual(times(6, (index) => `T${index}`));
  expect(await sql("SELECT FROM department WHERE name = 'Undone'")).toEqual([]);
});

test.runIf(onServer)("a command that waits for a lock holds up nobody else", async () => {
  const [locked, ...free] = await Promise.all(times(6, () => submit(people.employee, "2000")));
  const other = new pg.Client(database().pool.options.connectionString);
  await other.connect();
  try {
    await other.query("BEGIN");
    await other.query("SELECT FROM request WHERE id = $1 FOR UPDATE", [locked.id]);
    const blocked = answer(people.manager, locked);
    const decided = await Promise.all(free.map((request) => answer(people.manager, request)));
    expect(decided.map(({ status }) => status)).toEqual(times(5, () => "approved"));
    await other.query("COMMIT");
    expect((await blocked).status).toBe("approved");
  } finally {
    await other.end();
  }
});

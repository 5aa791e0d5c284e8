// Copies requests that real commands made, with their threads, so that any pending one can be decided.
// The copies keep their originals' event hashes, so their chains do not verify.

import { TALLY_KEYS } from "@/lib/ledger/journal/store";
import { markPayoutPaid } from "@/lib/ledger/payouts/close-payout";
import { createPayout } from "@/lib/ledger/payouts/create-payout";
import { changeDirectory } from "@/lib/org/company/change-company";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { sql } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { answer, createCompany, everyone, line, submit } from "../support/company";

const BATCH = 25_000;
const DATE = "2001-02-03";
export const PURPOSES = [
  "Travel",
  "Dinner",
  "Laptop",
  "Hotel",
  "Course",
  "Licence",
  "Taxi",
  "Books",
  "Workshop",
  "Visit",
];

/** One manager for every ten people, and up to 50 departments. */
function addStaff(managers) {
  return changeDirectory(async ({ byAddress }) => {
    await sql(
      "INSERT INTO department SELECT gen_random_uuid(), 'Team ' || n FROM generate_series(0, least($1::int, 50) - 1) n",
      [managers],
    );
    const add = (name, count, managerId) =>
      sql(
        `INSERT INTO person (id, email, name, joined, "updatedAt", "departmentId", "managerId")
         SELECT gen_random_uuid(), '${name}' || n || '@example.com', '${name} ' || n, true, now(),
           (SELECT id FROM department WHERE name = 'Team ' || n % $2::int % 50), ${managerId} FROM generate_series(0, $1::int - 1) n`,
        [count, managers],
      );
    await add("boss", managers, `'${byAddress.get("director@example.com").id}'`);
    await add(
      "staff",
      managers * 9,
      "(SELECT id FROM person WHERE email = 'boss' || n % $2::int || '@example.com')",
    );
  });
}

/** Ten originals of each fate. */
async function makeOriginals({ employee, manager, finance }) {
  const { categories } = await loadDirectory();
  const fates = { pending: [], owed: [], paid: [], automatic: [], rejected: [] };
  for (const [index, { name: category }] of categories.entries()) {
    for (const fate of Object.keys(fates)) {
      const amount = `${(fate === "automatic" ? 40 : 1100) + 77 * index}.${10 + index}`;
      // Two-digit numbers, so that no name is the start of another.
      const merchant = `Original ${fate} ${10 + index}`;
      const request = await submit(employee, line(amount, { category, merchant, date: DATE }), {
        title: "Untitled",
      });
      if (fate !== "pending" && fate !== "automatic")
        await answer(manager, request, fate === "rejected" ? "reject" : "approve");
      fates[fate].push(request.id);
    }
  }
  const payout = await createPayout(finance, {
    format: "csv",
    requestIds: [...fates.paid, ...fates.automatic],
  });
  await markPayoutPaid(finance, payout.id);
  return fates;
}

async function copy(table, key, changes, where = "true", source = table) {
  const columns = await sql(
    "SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0",
    [table],
  );
  const values = columns.map(
    ({ name }) =>
      changes[name] ?? (name === key ? (key === "thread_id" ? "m.id::text" : "m.id") : `t."${name}"`),
  );
  const original = key === "thread_id" ? "m.original::text" : "m.original";
  await sql(
    `INSERT INTO ${table} SELECT ${values} FROM made m, LATERAL (SELECT * FROM ${source} WHERE "${key}" = ${original} OFFSET 0) t WHERE ${where}`,
  );
}

async function copyBatch({ employee, manager }, fates, { size, managers }, first, last) {
  const of = (fate) => `('{${fates[fate]}}'::uuid[])[1 + n / 20 % 10]`;
  // The newest twentieth is pending and the one before it owed. The rest lie over three years.
  await sql(`SET LOCAL session_replication_role = replica; SET LOCAL synchronous_commit = off; SET LOCAL jit = off;
    CREATE TEMP TABLE made ON COMMIT DROP AS
    SELECT n, ('01' || lpad(to_hex(n), 10, '0') || '7' || left(md5(n::text), 3) || '8' || right(md5(n::text), 15))::uuid AS id, at, at::date AS date,
      CASE WHEN n > ${size * 0.95} THEN ${of("pending")} WHEN n > ${size * 0.9} THEN ${of("owed")} WHEN n % 20 = 0 THEN ${of("rejected")}
        WHEN n % 2 = 0 THEN ${of("paid")} ELSE ${of("automatic")} END AS original,
      p.id AS who, p."managerId" AS boss, p."departmentId" AS department,
      ('{${PURPOSES}}'::text[])[1 + n % 10] || ' for client' || n / 10 AS title, 'Shop' || abs(hashint4(n)) % 3000 AS merchant
    FROM generate_series(${first}, ${last}) n,
      LATERAL (SELECT now() - CASE WHEN n > ${size * 0.95} THEN interval '40 days' ELSE interval '3 years' END * (1 - n / ${size}.0)::float AS at) time,
      LATERAL (SELECT * FROM person WHERE email = 'staff' || abs(hashint4(-n)) % ${managers * 9} || '@example.com' OFFSET 0) p`);
  const swapped = (text) =>
    `replace(replace(replace(${text}, '${employee.id}', m.who::text), '${manager.id}', m.boss::text), '${employee.departmentId}', m.department::text)`;
  const person = (column) => `${swapped(`t."${column}"::text`)}::uuid`;
  const when = (column) => `CASE WHEN t."${column}" IS NOT NULL THEN m.at END`;
  const json = (column) => `${swapped(`t.${column}::text`)}::jsonb`;
  await copy("request", "id", {
    ...{
      number: "m.n + 100",
      title: "m.title",
      requesterId: "m.who",
      facts: json("facts"),
      deciderId: person("deciderId"),
    },
    ...{
      submittedAt: "m.at",
      waitingSince: when("waitingSince"),
      decidedAt: when("decidedAt"),
      settledAt: when("settledAt"),
    },
    approverIds: `${swapped('t."approverIds"::text')}::uuid[]`,
  });
  const spendKey =
    "left(translate(encode(sha256(convert_to(m.who || ' ' || upper(m.merchant), 'UTF8')), 'base64'), '+/', '-_'), 22)";
  await copy("request_line", "requestId", { date: "m.date", merchant: "m.merchant", spendKey });
  await copy("request_words", "requestId", { words: "lower(m.title || ' ' || m.merchant)::tsvector" });
  await copy("card", "requestId", { personId: "m.boss", askedAt: "m.at", answeredAt: when("answeredAt") });
  await copy("event", "requestId", {
    id: "nextval('event_id_seq')",
    actorId: person("actorId"),
    at: "m.at",
    data: json("data"),
  });
  const recent = "m.at > now() - interval '90 days'";
  await copy(
    "notification",
    "requestId",
    { id: "gen_random_uuid()", personId: person("personId"), actorId: person("actorId"), at: "m.at" },
    recent,
    "original_notifications",
  );
  // A paid copy's entry also settles it, so that the payable account holds only what is owed.
  await sql(`WITH entered AS (
      INSERT INTO journal_entry (kind, date, "requestId", person, memo)
      SELECT kind, m.date, m.id, person, m.title FROM made m JOIN original_entries t ON t."requestId" = m.original RETURNING id, "requestId")
    INSERT INTO posting ("entryId", position, date, account, amount, "isSpending", "personId", "requestId", "lineId", "categoryId",
      "departmentId", merchant, "spentOn")
    SELECT e.id, position, m.date, CASE WHEN account = 'payable' AND status = 'paid' THEN 'bank' ELSE account END, amount, "isSpending",
      m.who, m.id, "lineId", "categoryId", m.department, m.merchant, m.date
    FROM entered e JOIN made m ON m.id = e."requestId" JOIN original_postings t ON t."requestId" = m.original`);
  const state = `regexp_replace(replace(replace(${swapped("convert_from(t.blob, 'UTF8')")}, '${DATE}', m.date::text), 'Untitled', m.title), 'Original \\w+ \\d+', m.merchant, 'g')`;
  await copy("langgraph.checkpoints", "thread_id", {});
  await copy("langgraph.checkpoint_writes", "thread_id", {});
  await copy("langgraph.checkpoint_blobs", "thread_id", {
    blob: `CASE WHEN t.channel IN ('request', 'steps') THEN convert_to(${state}, 'UTF8') ELSE t.blob END`,
  });
}

/** Fills the open database with `size` requests, by default 200 for each person, and resolves to its people. */
export async function createLargeCompany(size, managers = Math.ceil(size / 2000)) {
  const people = await createCompany();
  await addStaff(managers);
  const fates = await makeOriginals(people);
  await sql(`CREATE TABLE original_entries AS SELECT * FROM journal_entry;
    CREATE TABLE original_postings AS SELECT p.*, status FROM posting p JOIN request r ON r.id = "requestId" WHERE "lineId" IS NOT NULL;
    CREATE TABLE original_notifications AS SELECT * FROM notification; ANALYZE person`);
  for (let first = 1; first <= size; first += BATCH) {
    await transaction(() =>
      copyBatch(people, fates, { size, managers }, first, Math.min(size, first + BATCH - 1)),
    );
  }
  await sql(`DROP TABLE original_entries, original_postings, original_notifications; SELECT setval('request_number_seq', ${size + 100});
    DELETE FROM tally WHERE kind <> 'decisions';
    INSERT INTO tally SELECT kind, date_trunc('month', date), key, -1, sum(amount) FROM posting, ${TALLY_KEYS}
      WHERE "isSpending" GROUP BY 1, 2, 3;
    INSERT INTO tally SELECT 'decisions', date_trunc('month', "decidedAt"), 'within_an_hour', -1, count(*) FROM request
    WHERE number > 100 AND "decidedAt" IS NOT NULL GROUP BY 2`);
  await sql("VACUUM ANALYZE");
  await sql("CHECKPOINT");
  return everyone();
}

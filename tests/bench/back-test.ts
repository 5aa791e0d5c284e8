import assert from "node:assert/strict";
import { db, sql } from "@/lib/platform/database/database";
import { backTestPolicy } from "@/lib/policy/back-test-policy";
import { addPeople, FINANCE, MANAGER, over, rule } from "../support/company";
import { seconds } from "./measure";

const DRAFT = {
  rules: [
    rule(over("750"), MANAGER),
    rule({ kind: "auto_approved_over", amount: "2000" }, MANAGER),
    rule([over("3000"), { kind: "category", oneOf: ["Travel", "Software"] }], MANAGER, {
      approver: { kind: "managers_manager" },
    }),
    rule(over("8000"), MANAGER, FINANCE),
  ],
};

/** Grows the history to `size` with rows alone. They have no threads, which a back-test never reads. */
async function growHistory(size) {
  await sql(
    `WITH model AS (SELECT * FROM request WHERE status = 'approved' LIMIT 1),
       ids AS (SELECT ARRAY(SELECT id FROM person) AS people, ARRAY(SELECT id FROM category) AS categories),
       made AS (
         SELECT n, people[1 + n * 7 % cardinality(people)] AS who, categories[1 + n % cardinality(categories)] AS category,
           (500 * power(3000, (n::bigint * 7919 % 1000 / 1000.0)::float))::int AS amount
         FROM ids, generate_series(1, $1::int) n)
     INSERT INTO request SELECT copy.* FROM model, made, jsonb_populate_record(null::request, to_jsonb(model) || jsonb_build_object(
       'id', gen_random_uuid(), 'number', nextval('request_number_seq'), 'requesterId', who, 'total', amount,
       'submittedAt', now() - ($1 - n) * interval '5 minutes',
       'facts', model.facts || jsonb_build_object('requesterId', who, 'amount', amount, 'categoryIds', ARRAY[category]))) copy`,
    [size - (await db().request.count())],
  );
  await sql("ANALYZE request");
}

export async function measureBackTest(database) {
  const staff = Array.from({ length: 200 }, (_, index) => ({
    account: `person${index}`,
    manager: index < 20 ? "director" : `person${index % 20}`,
  }));
  const { admin } = await addPeople(staff);
  const rows = [];
  for (const size of [10_000, 100_000]) {
    await growHistory(size);
    const ours = await seconds(async () => assert.equal((await backTestPolicy(admin, DRAFT)).tested, size));
    const [small] = rows;
    const growth = small && { baseline: small.ours, ratio: ours / small.ours, against: "itself at 10,000" };
    rows.push({
      work: `Back-test of ${size.toLocaleString("en")}, ${database}`,
      unit: "seconds",
      ours,
      ...growth,
    });
  }
  return rows;
}

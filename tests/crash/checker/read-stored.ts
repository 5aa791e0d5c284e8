/** Resolves a key to its items, which may be none. */
export function indexBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return (key) => groups.get(key) ?? [];
}

/** As JSON, which both drivers read alike. */
export async function rowsOf(database, query: string) {
  return (await database.query(`SELECT to_json(found) AS row FROM (${query}) found`)).rows.map(
    ({ row }) => row,
  );
}

export async function readStored(database) {
  const people = await rowsOf(database, `SELECT id, email, roles, "managerId" FROM person`);
  const events = await rowsOf(database, "SELECT * FROM event ORDER BY seq, id");
  const personOf = (id) => people.find((person) => person.id === id);
  return {
    people,
    events,
    personOf,
    accountOf: (id) => personOf(id)?.email.split("@")[0],
    historyOf: indexBy(events, ({ requestId }) => requestId),
    requests: await rowsOf(
      database,
      `SELECT id, title, "requesterId", status, version, total, "checkpointId", "interruptId", "payoutId", payable, "paidByHand", "eventCount", "chainHead",
         ARRAY(SELECT "personId" FROM card WHERE "requestId" = request.id AND open) AS holders FROM request`,
    ),
    interrupts: await rowsOf(
      database,
      `SELECT id, number, "agentThreadId", status, resume, version,
         ARRAY(SELECT "personId" FROM interrupt_card c WHERE c."interruptId" = interrupt.id AND open) AS holders FROM interrupt`,
    ),
    deliveries: await rowsOf(database, "SELECT id, channel, target, status, error FROM delivery"),
  };
}

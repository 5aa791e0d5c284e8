import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { indexBy, rowsOf } from "./read-stored";

/** Who must have a card. The company has no delegations, and nobody in finance submits. */
function holdersOf(pause, requester, people) {
  // A request that was sent back waits among its requester's own, and is in nobody's inbox.
  if (!pause || pause.type === "revision") return [];
  if (pause.step.approver.kind === "manager") return [requester.managerId];
  return people.filter(({ roles }) => roles.includes("finance")).map(({ id }) => id);
}

function statusOf(pause, verdict) {
  if (!pause) return verdict?.status;
  return pause.type === "revision" ? "changes_requested" : "pending";
}

export async function* checkThreads({ database, requests, interrupts, people, personOf }) {
  const saver = new PostgresSaver({ query: ({ text, values }) => database.query(text, values) }, undefined, {
    schema: "langgraph",
  });
  const checkpoints = await rowsOf(
    database,
    `SELECT thread_id AS thread, checkpoint_id AS id, parent_checkpoint_id AS parent
     FROM langgraph.checkpoints`,
  );
  const checkpointsOf = indexBy(checkpoints, ({ thread }) => thread);
  const known = new Set([...requests, ...interrupts].map(({ id }) => id));
  for (const { id, agentThreadId, version } of interrupts)
    if (checkpointsOf(id).length !== version)
      yield `${agentThreadId} has ${checkpointsOf(id).length} checkpoints at version ${version}`;
  for (const thread of new Set(checkpoints.map(({ thread }) => thread)))
    if (!known.has(thread)) yield `thread ${thread} has no request`;

  for (const { id, title, status, version, requesterId, checkpointId, interruptId, holders } of requests) {
    const saved = await saver.getTuple({ configurable: { thread_id: id, checkpoint_id: checkpointId } });
    if (!saved) {
      yield `${title} points at no checkpoint`;
      continue;
    }
    const thread = checkpointsOf(id);
    if (thread.length !== version) yield `${title} has ${thread.length} checkpoints at version ${version}`;
    if (thread.some(({ parent }) => parent === checkpointId))
      yield `the thread of ${title} went on without it`;

    const [interrupt] = saved.pendingWrites
      .filter(([, channel]) => channel === "__interrupt__")
      .flatMap(([, , value]) => value);
    if ((interrupt?.id ?? null) !== interruptId) yield `${title} is not paused where its thread is`;
    const threadStatus = statusOf(interrupt?.value, saved.checkpoint.channel_values.verdict);
    if (threadStatus !== (status === "paid" ? "approved" : status))
      yield `${title} is ${status}, and its thread ${threadStatus}`;
    const expected = holdersOf(interrupt?.value, personOf(requesterId), people);
    if (expected.sort().join() !== holders.toSorted().join())
      yield `${title} has cards for [${holders}], and its thread waits on [${expected}]`;
  }
}

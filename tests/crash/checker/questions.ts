import { indexBy } from "./read-stored";

export function* checkQuestions({ ledger, interrupts, events, calls }) {
  const storedAs = indexBy(interrupts, ({ agentThreadId }) => agentThreadId);
  const callsAbout = indexBy(calls, ({ body }) => JSON.parse(body).data.id);
  for (const { threadId, ids, endings, heard } of ledger.questions) {
    const [stored, ...more] = storedAs(threadId);
    if (!stored || more.length > 0 || ids.some((id) => id !== stored.id)) {
      yield `${threadId} is not stored once, under the id that its agent was given`;
      continue;
    }
    const { id, number, status, version, holders } = stored;
    const resume = JSON.parse(stored.resume);
    const ends = Number(endings.length > 0);
    if (endings.some((ending) => ending.outcome === (ending.resume === resume ? "refused" : "done")))
      yield `${threadId} ended with ${resume}, and its callers were told ${JSON.stringify(endings)}`;
    if (heard && (heard.status !== status || heard.resume !== resume))
      yield `the agent of ${threadId} heard ${heard.resume}, and ${resume} is stored`;
    if (version !== 1 + ends || holders.length !== (ends ? 0 : 2))
      yield `${threadId} is ${status} at version ${version}, with ${holders.length} cards`;
    const links = events.filter(
      ({ type, data }) => type.startsWith("agent_") && data.subject === String(number),
    );
    if (links.length !== 1 + ends) yield `${threadId} has ${links.length} links in the chain`;
    const told = new Map(callsAbout(id).map(({ id, body }) => [id, JSON.parse(body).data.resume]));
    if (told.size !== ends || [...told.values()].some((one) => one !== resume))
      yield `${threadId} was announced as [${[...told.values()]}]`;
  }
}

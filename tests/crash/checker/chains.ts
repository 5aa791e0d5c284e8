import { createHash } from "node:crypto";

/** RFC 8785, for the values that events hold. */
function canonical(value): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

function firstBreak(history) {
  let previous = "";
  return history.find(({ requestId, seq, type, actorId, at, data, hash }, index) => {
    const link = { previous, requestId, seq, type, actorId, at: new Date(at).toISOString(), data };
    previous = createHash("sha256").update(canonical(link)).digest("base64url");
    return seq !== index + 1 || hash !== previous;
  });
}

export function* checkChains({ requests, historyOf }) {
  for (const { id, title } of [...requests, { id: null, title: "the company" }]) {
    const broken = firstBreak(historyOf(id));
    if (broken) yield `the history of ${title} breaks at event ${broken.seq}`;
  }
  for (const { id, title, status, eventCount, chainHead } of requests) {
    const last = historyOf(id).at(-1);
    if (last?.seq !== eventCount || last.hash !== chainHead || last.data.standing?.status !== status)
      yield `${title} is not where its history ends`;
  }
}

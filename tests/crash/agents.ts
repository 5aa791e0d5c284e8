import { REQUESTERS } from "./prepare";
import { randomFor } from "./random";

const ASK_EVERY = 3;
const ASKED = ["manager", "lead"];

/** An agent posts twice at once and waits, while two people answer and it sometimes cancels. */
export function agentsOf(seed: number, call, ledger) {
  return async function play(index: number) {
    if (index % ASK_EVERY !== 0) return;
    const random = randomFor(seed, `question ${index}`);
    const owner = random.pick(REQUESTERS);
    const ask = ASKED.map((who) => `${who}@example.com`);
    const body = { threadId: `Thread ${index}`, interruptId: "1", value: "Go on?", ask };
    const posts = await Promise.all([1, 2].map(() => call(owner, "POST", "/interrupts", body)));
    const path = `/interrupts/${posts[0].body.id}`;
    const question = {
      threadId: body.threadId,
      ids: posts.map(({ body }) => body.id),
      endings: [],
      heard: null,
    };
    ledger.questions.push(question);
    if (random.chance(0.1)) return;

    const end = async (who, how, resume = null) => {
      const { outcome } = await call(who, "POST", `${path}/${how}`, { ...(resume && { resume }) });
      question.endings.push({ resume, outcome });
    };
    const wait = async () => {
      do question.heard = (await call(owner, "GET", `${path}?wait=20`)).body;
      while (question.heard.status === "pending");
    };
    await Promise.all([
      wait(),
      ...ASKED.map((who) => end(who, "answer", `From ${who}`)),
      random.chance(0.4) && end(owner, "cancel"),
    ]);
  };
}

import { AsyncResource } from "node:async_hooks";
import { Problem } from "../problem";
import { processWide } from "../process-wide";
import {
  database,
  type LockMode,
  openTransaction,
  type Participant,
  type SharedCall,
  sendAhead,
} from "./database";
import { transaction } from "./transaction";

const MOST_IN_A_GROUP = 32;
// Up to this many go faster as one group than as two.
const FEWEST_TO_SPLIT = 8;
// After this long, a group stops waiting for a lock, and the next group stops waiting for it.
const PATIENCE_MS = 50;

interface Command {
  run(as: Participant): Promise<unknown>;
  settle(outcome: Promise<unknown>): void;
  /** The locks that it has asked for so far. */
  locks: Map<string, LockMode>;
  arrivedAt: number;
}

/** Stops a command that needs a lock which another has. It then waits for a later group. */
class MustWait extends Error {}

/** Long work gives way to these. */
export const commandsUnderWay = processWide("commands under way", () => ({
  count: 0,
  lastBeganAt: -Infinity,
}));

let waiting: Command[] = [];
const running = new Set<Command>();
const groups = { busy: 0, isBeginning: false };

// With two, the database works on one group while Node works on the other. The embedded database has one connection.
const groupsAtOnce = (): number => Math.min(2, database().pool.options.max);

/** A transaction's locks do not exclude its own commands, which would miss each other's duplicates and budgets. */
function clashes(command: Command): boolean {
  for (const [name, mode] of command.locks)
    for (const other of running) {
      const held = other !== command && other.locks.get(name);
      if (held && (held === "exclusive" || mode === "exclusive")) return true;
    }
  return false;
}

function takeWaiting(): Command[] {
  const share = Math.max(FEWEST_TO_SPLIT, (waiting.length + running.size) / groupsAtOnce());
  const most = Math.min(MOST_IN_A_GROUP, share);
  const taken: Command[] = [];
  for (const command of waiting.sort((a, b) => a.arrivedAt - b.arrivedAt))
    if (taken.length < most && !clashes(command)) {
      taken.push(command);
      running.add(command);
    }
  waiting = waiting.filter((command) => !running.has(command));
  return taken;
}

interface Ask {
  call: SharedCall<never, unknown>;
  question: never;
  asker: Participant;
  answer(outcome: Promise<unknown>): void;
}

/** Makes each kind of call once, for all who asked. Locks go first, so that what is read with them is read under them. */
function sendAll({ transaction }: Participant, asks: Ask[]): void {
  const calls = [...new Set(asks.map(({ call }) => call))];
  for (const call of calls.sort((a, b) => Number(b.takesLocks) - Number(a.takesLocks))) {
    const own = asks.filter((ask) => ask.call === call);
    const sender: Participant = { transaction };
    const answers = openTransaction
      .run(sender, async () => call.send(own.map(({ question }) => question)))
      .finally(() => {
        for (const { asker } of own) asker.hasWritten ||= sender.hasWritten;
      });
    for (const [index, { answer }] of own.entries()) answer(answers.then((all) => all?.[index]));
  }
}

/** Runs commands side by side. Resolves to what to do for each once the group has committed. */
async function runMembers(commands: Command[]): Promise<(() => void)[]> {
  const group = openTransaction.getStore() as Participant;
  const unfinished = new Set(commands);
  const paused = new Set<Command>();
  const asks: Ask[] = [];

  // On the next tick, so that a command can ask for several things at once.
  const sendIfAllWait = (): void =>
    process.nextTick(() => {
      if (asks.length === 0 || [...unfinished].some((command) => !paused.has(command))) return;
      paused.clear();
      sendAll(group, asks.splice(0));
    });

  async function runMember(command: Command): Promise<() => void> {
    const member: Participant = {
      transaction: group.transaction,
      claim(names, mode) {
        for (const name of names) if (command.locks.get(name) !== "exclusive") command.locks.set(name, mode);
        if (clashes(command)) throw new MustWait();
      },
      share: (call, question) =>
        new Promise((answer) => {
          asks.push({ call, question, asker: member, answer } as Ask);
          paused.add(command);
          sendIfAllWait();
        }),
    };
    try {
      const value = await command.run(member);
      return () => command.settle(Promise.resolve(value));
    } catch (error) {
      // A refusal that came before any write is the command's own.
      const isRefusal = error instanceof MustWait || error instanceof Problem;
      if (!isRefusal || member.hasWritten || group.transaction.failure) throw error;
      running.delete(command);
      return () =>
        error instanceof MustWait ? waiting.push(command) : command.settle(Promise.reject(error));
    } finally {
      unfinished.delete(command);
      sendIfAllWait();
    }
  }

  if (commands.length > 1) void sendAhead({ text: `SET LOCAL lock_timeout = ${PATIENCE_MS}` });
  const members = commands.map(runMember);
  // All are waited for, so that none is still sending when the transaction rolls back.
  await Promise.allSettled(members);
  return Promise.all(members);
}

async function runGroup(): Promise<void> {
  let commands: Command[] | undefined;
  let open: Participant["transaction"] | undefined;
  // Chosen once the transaction has its connection, so that those who arrive meanwhile are in it.
  const choose = (): Command[] => {
    if (commands) return commands;
    commands = takeWaiting();
    groups.isBeginning = false;
    startGroup();
    return commands;
  };
  try {
    const outcomes = await transaction(() => {
      open = openTransaction.getStore()?.transaction;
      return runMembers(choose());
    });
    for (const deliver of outcomes) deliver();
  } catch (error) {
    // A commit whose answer was lost may have happened, and must not be run again.
    const isUndone = open && !open.mayHaveCommitted;
    const runsAgain = isUndone && (choose().length > 1 || error instanceof MustWait);
    for (const command of choose()) command.settle(runsAgain ? runAlone(command) : Promise.reject(error));
  } finally {
    for (const command of choose()) running.delete(command);
  }
}

function runAlone(command: Command): Promise<unknown> {
  return transaction(() => command.run(openTransaction.getStore() as Participant));
}

function startGroup(): void {
  if (groups.isBeginning || groups.busy >= groupsAtOnce() || waiting.every(clashes)) return;
  groups.isBeginning = true;
  groups.busy++;
  let isCounted = true;
  const makeWay = (): void => {
    if (isCounted) groups.busy--;
    isCounted = false;
    clearTimeout(slow);
    startGroup();
  };
  const slow = setTimeout(makeWay, PATIENCE_MS);
  void openTransaction.run(undefined, runGroup).finally(makeWay);
}

/**
 * Like `transaction`, but commands that arrive together share one, with its round trips and its commit. Nothing waits
 * on a timer, so a lone command is no slower. If a group fails, it rolls back, and each of its commands runs alone.
 */
export function groupedTransaction<Value>(work: () => Promise<Value>): Promise<Value> {
  if (openTransaction.getStore()) throw new Error("Transactions do not nest.");
  commandsUnderWay.count++;
  commandsUnderWay.lastBeganAt = performance.now();
  return new Promise<Value>((settle) => {
    // The command keeps its own caller's language and call id.
    const caller = new AsyncResource("command");
    waiting.push({
      run: (as) => caller.runInAsyncScope(() => openTransaction.run(as, work)),
      settle: settle as Command["settle"],
      locks: new Map(),
      arrivedAt: performance.now(),
    });
    startGroup();
  }).finally(() => commandsUnderWay.count--);
}

/**
 * Lets the commands of a group make one call in place of one each. `send` is given the questions of them all, and
 * answers each in its place. Outside a group it is an ordinary call.
 */
export function sentTogether<Question, Answer = void>(
  send: SharedCall<Question, Answer>["send"],
  { takesLocks = false } = {},
): (question: Question) => Promise<Answer> {
  const call = { send, takesLocks };
  return async (question) => {
    const share = openTransaction.getStore()?.share;
    return (share ? await share(call, question) : (await send([question]))?.[0]) as Answer;
  };
}

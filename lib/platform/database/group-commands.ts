import { AsyncResource } from "node:async_hooks";
import { sqlStateOf } from "../database-failure";
import { Problem } from "../problem";
import { database, type LockMode, type OpenTransaction, openTransaction, sql } from "./database";
import { sharedCalls } from "./send-together";
import { LOCK_NOT_AVAILABLE, transaction } from "./transaction";

const MOST_IN_A_GROUP = 32;
// After this long, a group stops waiting for a lock, and the next group stops waiting for it.
const PATIENCE_MS = 50;

interface Command {
  run(open: OpenTransaction): Promise<unknown>;
  settle(outcome: Promise<unknown>): void;
  /** The locks that it has asked for so far. */
  locks: Map<string, LockMode>;
  arrivedAt: number;
}

/** Stops a command that needs a lock which another has. It then waits for a later group. */
class MustWait extends Error {}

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
  const most = Math.min(MOST_IN_A_GROUP, (waiting.length + running.size) / groupsAtOnce());
  const taken: Command[] = [];
  for (const command of waiting.sort((a, b) => a.arrivedAt - b.arrivedAt))
    if (taken.length < most && !clashes(command)) {
      taken.push(command);
      running.add(command);
    }
  waiting = waiting.filter((command) => !running.has(command));
  return taken;
}

/** Resolves to what to do once the group has committed. A refusal that came before any write is the command's own. */
async function runMember(command: Command, open: OpenTransaction): Promise<() => void> {
  open.claim = (names, mode) => {
    for (const name of names) if (command.locks.get(name) !== "exclusive") command.locks.set(name, mode);
    if (clashes(command)) throw new MustWait();
  };
  try {
    const value = await command.run(open);
    return () => command.settle(Promise.resolve(value));
  } catch (error) {
    if (open.hasWritten || open.failure || !(error instanceof MustWait || error instanceof Problem))
      throw error;
    running.delete(command);
    return () => (error instanceof MustWait ? waiting.push(command) : command.settle(Promise.reject(error)));
  }
}

async function runMembers(commands: Command[]): Promise<(() => void)[]> {
  const open = openTransaction.getStore() as OpenTransaction;
  if (commands.length <= 1) return Promise.all(commands.map((command) => runMember(command, open)));
  sql(`SET LOCAL lock_timeout = ${PATIENCE_MS}`).catch(() => undefined);
  return sharedCalls(
    open,
    commands.map((command) => (own) => runMember(command, own)),
  );
}

async function runGroup(): Promise<void> {
  let commands: Command[] | undefined;
  let isCommitting = false;
  // Chosen once the transaction has begun, so that those who arrive meanwhile are in it.
  const choose = (): Command[] => {
    if (commands) return commands;
    commands = takeWaiting();
    groups.isBeginning = false;
    startGroup();
    return commands;
  };
  try {
    const outcomes = await transaction(async () => {
      const outcomes = await runMembers(choose());
      isCommitting = !openTransaction.getStore()?.failure;
      return outcomes;
    });
    for (const deliver of outcomes) deliver();
  } catch (error) {
    const hadBegun = commands !== undefined;
    // A commit whose answer was lost may have happened, and must not be run again.
    const isUndone = !isCommitting || sqlStateOf(error) === LOCK_NOT_AVAILABLE;
    for (const command of choose()) {
      const runsAgain = hadBegun && isUndone && (choose().length > 1 || error instanceof MustWait);
      command.settle(runsAgain ? runAlone(command) : Promise.reject(error));
    }
  } finally {
    for (const command of choose()) running.delete(command);
  }
}

function runAlone(command: Command): Promise<unknown> {
  return transaction(() => command.run(openTransaction.getStore() as OpenTransaction));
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
  return new Promise((settle) => {
    // Bound, so that it keeps its own caller's language and call id.
    const run = AsyncResource.bind((open: OpenTransaction) => openTransaction.run(open, work));
    waiting.push({
      run,
      settle: settle as Command["settle"],
      locks: new Map(),
      arrivedAt: performance.now(),
    });
    startGroup();
  });
}

import pLimit, { type LimitFunction } from "p-limit";
import { t } from "@/lib/language";
import { groupedTransaction, sentTogether } from "@/lib/platform/database/group-commands";
import { transaction } from "@/lib/platform/database/transaction";
import { Problem } from "@/lib/platform/problem";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import type { Directory, Person } from "./directory";
import { lockDirectory } from "./load-directory";

/** Who is acting, and the company as it stands for the whole of their command. */
export interface Scope {
  actor: Person;
  directory: Directory;
}

/** The caller as they are now: their roles may have changed since they were identified. */
export function everydayScopeFor(directory: Directory, caller: Person): Scope {
  const actor = directory.people.get(caller.id);
  if (!actor?.active) throw new Problem("unauthenticated", t("This account has been deactivated."));
  return { actor, directory };
}

/** Refuses an account on hold, which may be in the hands of the admin who made its recovery link. */
export function scopeFor(directory: Directory, caller: Person): Scope {
  const scope = everydayScopeFor(directory, caller);
  if (scope.actor.holdId)
    throw new Problem(
      "forbidden",
      t("This has to wait until a second person confirms that you have your account back."),
    );
  return scope;
}

// One person's commands often wait for the same lock, and a flood of them would hold every connection meanwhile.
const COMMANDS_AT_ONCE = 3;
const turns = new Map<string, LimitFunction>();

async function inTurn<Value>({ id }: Person, work: () => Promise<Value>): Promise<Value> {
  const turn = turns.get(id) ?? pLimit(COMMANDS_AT_ONCE);
  turns.set(id, turn);
  try {
    return await turn(async () => {
      if (turn.pendingCount > 0) await giveWayToCommands();
      return transaction(work);
    });
  } finally {
    if (turn.activeCount + turn.pendingCount === 0) turns.delete(id);
  }
}

/** A command that an account on hold may run too, since it decides nothing and redirects no money. */
export function everydayCommand<Value>(
  caller: Person,
  work: (scope: Scope) => Promise<Value>,
): Promise<Value> {
  return inTurn(caller, async () => work(everydayScopeFor(await lockDirectory(), caller)));
}

/** One command, one transaction. */
export function command<Value>(caller: Person, work: (scope: Scope) => Promise<Value>): Promise<Value> {
  return inTurn(caller, async () => work(scopeFor(await lockDirectory(), caller)));
}

const shareDirectory = sentTogether(async (callers: Person[]) => {
  const directory = await lockDirectory();
  return callers.map(() => directory);
});

/** For short, frequent commands, which share a transaction with those that arrive with them. */
export function groupedCommand<Value>(
  caller: Person,
  work: (scope: Scope) => Promise<Value>,
  scopeOf = scopeFor,
): Promise<Value> {
  return groupedTransaction(async () => work(scopeOf(await shareDirectory(caller), caller)));
}

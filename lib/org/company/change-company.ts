import pLimit from "p-limit";
import { LOCKS, lockKeyWithoutQueueing, lockNames } from "@/lib/platform/database/locks";
import { transaction } from "@/lib/platform/database/transaction";
import { defineEvent } from "@/lib/platform/events";
import { log } from "@/lib/platform/log";
import { announceCompanyChange } from "@/lib/platform/services/live";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import { type Scope, scopeFor } from "./command";
import type { Directory, Person, Staff } from "./directory";
import { loadDirectory, lockDirectory } from "./load-directory";
import { saveNewVersion } from "./new-version";

type FollowUp = () => Promise<void>;

/** Someone's manager, roles or stand-in has changed, so what is waiting may belong in other inboxes. */
export const orgChartChanged = defineEvent<OrgChartChange>("org chart changed");

export interface OrgChartChange {
  directory: Directory;
  /** The admin who made the change, if it made them someone's manager. */
  newManagerId?: string;
  /** Leaves long work until the change has committed. A timer must finish it if this server stops first. */
  afterwards(followUp: FollowUp): void;
}

// Changes wait for each other here, where they hold no connection.
const changesInTurn = pLimit(1);
const preferencesInTurn = pLimit(1);

/** Those whose place in the company is new or different. */
function movedPeople(before: Staff, after: Staff): Person[] {
  const placeOf = (person?: Person): string =>
    JSON.stringify(person && [person.managerId, person.roles, person.canDecide, person.joined]);
  if (before.people === after.people) return [];
  return [...after.people.values()].filter((person) => {
    const was = before.people.get(person.id);
    return was !== person && placeOf(was) !== placeOf(person);
  });
}

async function tellOfOrgChart(before: Staff, after: Directory, by?: Person): Promise<FollowUp[]> {
  const moved = movedPeople(before, after);
  const rest = ({ people, delegations, smallCompany }: Staff): string =>
    JSON.stringify([people.size, delegations, smallCompany]);
  if (moved.length === 0 && rest(before) === rest(after)) return [];
  const gainsReport = moved.some(
    ({ id, managerId }) => managerId === by?.id && before.people.get(id)?.managerId !== managerId,
  );
  const followUps: FollowUp[] = [];
  await orgChartChanged.emit({
    directory: after,
    newManagerId: gainsReport ? by?.id : undefined,
    afterwards: (followUp) => followUps.push(followUp),
  });
  return followUps;
}

/** Changes what the directory holds while no other command runs, and then moves waiting cards to match. */
export async function changeDirectory<Value>(
  work: (before: Directory) => Promise<Value>,
  { by, isOwn }: { by?: Person; isOwn?: boolean } = {},
): Promise<Value> {
  const { value, followUps } = await changesInTurn(() =>
    transaction(async () => {
      await lockKeyWithoutQueueing(LOCKS.directory);
      const before = await loadDirectory();
      const value = await work(before);
      const followUps = await tellOfOrgChart(before, await saveNewVersion(before), by);
      await announceCompanyChange(isOwn ? by?.id : undefined);
      return { value, followUps };
    }),
  );
  for (const followUp of followUps)
    await followUp().catch((err: unknown) => log.warn({ err }, "Cards will move at the next timer"));
  return value;
}

const ROLL_BACK = new Error("Only a trial.");

/** Tries a change beside other commands and rolls it back, so that one which is refused holds up nobody. */
async function tryFirst(work: (directory: Directory) => Promise<unknown>): Promise<void> {
  await transaction(async () => {
    await work(await lockDirectory());
    throw ROLL_BACK;
  }).catch((error: unknown) => {
    if (error !== ROLL_BACK) throw error;
  });
}

export async function changeCompany<Value>(
  caller: Person,
  work: (scope: Scope) => Promise<Value>,
): Promise<Value> {
  const change = (directory: Directory): Promise<Value> => work(scopeFor(directory, caller));
  // Nearly every change is closed to everyone else.
  if (!caller.roles.some((role) => role === "admin" || role === "finance")) await tryFirst(change);
  return changeDirectory(change, { by: caller });
}

/** For a person's own details, which nobody else's screen shows. */
export function changeOwn<Value>(caller: Person, work: (scope: Scope) => Promise<Value>): Promise<Value> {
  return changeDirectory((directory) => work(scopeFor(directory, caller)), { by: caller, isOwn: true });
}

/** For a preference, such as a language. No command depends on one, so commands go on meanwhile. */
export function changePreference<Value>(
  caller: Person,
  work: (scope: Scope) => Promise<Value>,
  scopeOf = scopeFor,
): Promise<Value> {
  return preferencesInTurn(async () => {
    await giveWayToCommands();
    return transaction(async () => {
      await lockNames(["preferences"]);
      const before = await lockDirectory();
      const value = await work(scopeOf(before, caller));
      await saveNewVersion(before);
      await announceCompanyChange(caller.id);
      return value;
    });
  });
}

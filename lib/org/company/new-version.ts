import { randomUUID } from "node:crypto";
import { db } from "@/lib/platform/database/database";
import type { Directory } from "./directory";
import { expectDirectory, readDirectory } from "./load-directory";
import { selectPeopleWritten, selectPersonIds } from "./store";

// A server that is further behind than this reads everyone again.
const VERSIONS_ON_RECORD = 50;
const MOST_CHANGED_PEOPLE = 100;

/** The people whom the running transaction has added, changed or deleted. */
async function changedPeople({ people }: Directory): Promise<string[]> {
  const { ids, count } = await selectPeopleWritten();
  if (count === people.size + ids.filter((id) => !people.has(id)).length) return ids;
  const left = new Set(await selectPersonIds());
  return [
    ...new Set([
      ...ids,
      ...[...people.keys()].filter((id) => !left.has(id)),
      ...[...left].filter((id) => !people.has(id)),
    ]),
  ];
}

/** The directory with what the running change has written so far. */
export async function directoryAfter(before: Directory): Promise<Directory> {
  return readDirectory(before, await changedPeople(before));
}

/** Gives the directory a new version, and records who has changed, so that no server reads everyone again. */
export async function saveNewVersion(before: Directory): Promise<Directory> {
  const changedIds = await changedPeople(before);
  const { peopleChangedSince } = await db().company.findFirstOrThrow({
    select: { peopleChangedSince: true },
  });
  const record = [...(peopleChangedSince as [string, string[]][]), [before.version, []] as [string, string[]]]
    .map(([version, ids]): [string, string[]] => [version, [...new Set([...ids, ...changedIds])]])
    .filter(([, ids]) => ids.length <= MOST_CHANGED_PEOPLE)
    .slice(-VERSIONS_ON_RECORD);
  await db().company.updateMany({ data: { directoryVersion: randomUUID(), peopleChangedSince: record } });
  const after = await readDirectory(before, changedIds);
  expectDirectory(after);
  return after;
}

import { z } from "zod";
import { currentLocale, type Language, languageOf, sortByName } from "@/lib/language";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { startPacing } from "@/lib/platform/services/pace";
import { searchWords } from "@/lib/platform/words";
import { type Lists, nameIn, type Person, personOf, readNamed, type Staff } from "../company/directory";
import { loadDirectory } from "../company/load-directory";
import { requireOverseer } from "../company/permissions";
import { type Colleague, colleaguesQuery, type PersonView, peopleQuery } from "./schema";

export function presentPerson(directory: Staff & Lists, person: Person): PersonView {
  const { email, name, roles, active, joined, hasReports } = person;
  const manager = person.managerId ? personOf(directory, person.managerId) : null;
  return {
    email,
    name,
    roles,
    manager: manager?.email ?? null,
    managerName: manager?.name ?? null,
    managerDeactivated: manager?.active === false,
    department: nameIn(directory.departments, person.departmentId),
    hasReports: active && hasReports,
    active,
    joined,
  };
}

const sorted = new WeakMap<Staff["people"], Partial<Record<Language, Person[]>>>();

/** In the reader's alphabet, and sorted once for each change of people. */
function peopleByName(directory: Staff): Person[] {
  const language = languageOf(currentLocale());
  const lists = sorted.get(directory.people) ?? {};
  lists[language] ??= sortByName([...directory.people.values()]);
  sorted.set(directory.people, lists);
  return lists[language];
}

function stateOf({ active, joined }: Person): string {
  if (!active) return "deactivated";
  return joined ? "joined" : "invited";
}

const fold = (text: string): string => searchWords(text).join(" ");

const folded = new WeakMap<Person, string>();

async function pageOfPeople<Item>(
  directory: Staff,
  { cursor, limit, q = "" }: z.output<typeof colleaguesQuery>,
  isWanted: (person: Person) => boolean,
  present: (person: Person) => Item,
): Promise<Page<Item>> {
  const people = peopleByName(directory);
  const after = readCursor(cursor, z.string());
  const wanted = fold(q);
  const pace = startPacing();
  const matches: Person[] = [];
  for (const person of people.slice(after ? people.findIndex(({ id }) => id === after) + 1 : 0)) {
    if (!isWanted(person)) continue;
    if (wanted && !folded.has(person)) {
      folded.set(person, fold(`${person.name} ${person.email}`));
      await pace();
    }
    if ((folded.get(person) ?? "").includes(wanted) && matches.push(person) > limit) break;
  }
  return toPage(matches, limit, ({ id }) => id, present);
}

export async function listPeople(caller: Person, input: unknown): Promise<Page<PersonView>> {
  requireOverseer(caller);
  const directory = await loadDirectory();
  const { department, state, ...query } = parseInput(peopleQuery, input);
  const departmentId = department && readNamed("department", directory.departments, department);
  const isWanted = (person: Person): boolean =>
    (!departmentId || person.departmentId === departmentId) && (!state || stateOf(person) === state);
  return pageOfPeople(directory, query, isWanted, (person) => presentPerson(directory, person));
}

/** Names and addresses alone, which anyone needs in order to choose a delegate. */
export async function listColleagues(input: unknown): Promise<Page<Colleague>> {
  const query = parseInput(colleaguesQuery, input);
  return pageOfPeople(
    await loadDirectory(),
    query,
    ({ active }) => active,
    ({ email, name }) => ({ email, name }),
  );
}

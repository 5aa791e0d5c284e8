import { z } from "zod";
import { parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { searchWords } from "@/lib/platform/words";
import { type Lists, nameIn, type Person, personOf, type Staff } from "../company/directory";
import { loadDirectory } from "../company/load-directory";
import { requireOverseer } from "../company/permissions";
import { type Colleague, type PersonView, peopleQuery } from "./schema";

export function presentPerson(directory: Staff & Lists, person: Person): PersonView {
  const { email, name, roles, active, joined, hasReports } = person;
  const manager = person.managerId ? personOf(directory, person.managerId) : null;
  return {
    email,
    name,
    roles,
    manager: manager?.email ?? null,
    managerName: manager?.name ?? null,
    department: nameIn(directory.departments, person.departmentId),
    hasReports,
    active,
    joined,
  };
}

const fold = (text: string): string => searchWords(text).join(" ");

function pageOfPeople<Item>(people: Person[], input: unknown, present: (person: Person) => Item): Page<Item> {
  const { cursor, limit, q = "" } = parseInput(peopleQuery, input);
  const after = readCursor(cursor, z.string());
  const wanted = fold(q);
  const rest = people.slice(people.findIndex(({ id }) => id === after) + 1);
  const matches = wanted ? rest.filter(({ name, email }) => fold(`${name} ${email}`).includes(wanted)) : rest;
  return toPage(matches, limit, ({ id }) => id, present);
}

export async function listPeople(caller: Person, input: unknown): Promise<Page<PersonView>> {
  requireOverseer(caller);
  const directory = await loadDirectory();
  return pageOfPeople([...directory.people.values()], input, (person) => presentPerson(directory, person));
}

/** Names and addresses alone, which anyone needs in order to choose a delegate. */
export async function listColleagues(input: unknown): Promise<Page<Colleague>> {
  const people = [...(await loadDirectory()).people.values()].filter(({ active }) => active);
  return pageOfPeople(people, input, ({ email, name }) => ({ email, name }));
}

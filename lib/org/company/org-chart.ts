export type RoleHolders = Record<"finance" | "admin", string[]>;

export interface OrgMember {
  id: string;
  managerId: string | null;
  /** Active, and not someone who may only read. */
  canDecide: boolean;
}

export interface Delegation {
  id: string;
  personId: string;
  delegateId: string;
  startsOn: string;
  endsOn: string;
}

/** Who reports to whom, who holds which role, and who covers for whom. */
export interface Org {
  people: ReadonlyMap<string, OrgMember>;
  /** Only those who can decide. */
  roleHolders: RoleHolders;
  delegations: readonly Delegation[];
  smallCompany: boolean;
}

/** A person's manager, that person's manager, and so on to the top. Loops are refused when they are made. */
export function lineAbove(org: Org, personId: string): string[] {
  const line: string[] = [];
  for (let id = org.people.get(personId)?.managerId; id; id = org.people.get(id)?.managerId) line.push(id);
  return line;
}

export function delegateOf(org: Org, personId: string, date: string): string | undefined {
  return org.delegations.find(
    (away) => away.personId === personId && away.startsOn <= date && date <= away.endsOn,
  )?.delegateId;
}

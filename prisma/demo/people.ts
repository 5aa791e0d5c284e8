import type { Role } from "../generated/enums";

export interface DemoPerson {
  account: string;
  name: string;
  department: string;
  manager: string | null;
  roles?: Role[];
}

export const addressOf = (account: string): string => `${account}@example.com`;

/** Managers come before their reports. */
export const DEMO_PEOPLE: DemoPerson[] = [
  { account: "director", name: "Diane Whitlock", department: "Leadership", manager: null },
  { account: "manager", name: "Marcus Oyelaran", department: "Sales", manager: "director" },
  { account: "lead", name: "Lena Brandt", department: "Engineering", manager: "director" },
  { account: "employee", name: "Emma Castillo", department: "Sales", manager: "manager" },
  { account: "colleague", name: "Colin Tran", department: "Engineering", manager: "lead" },
  {
    account: "finance",
    name: "Farah Haddad",
    department: "Finance",
    manager: "director",
    roles: ["finance"],
  },
  {
    account: "treasury",
    name: "Tomas Lindqvist",
    department: "Finance",
    manager: "director",
    roles: ["finance"],
  },
  {
    account: "auditor",
    name: "Audrey Nakamura",
    department: "Finance",
    manager: "director",
    roles: ["auditor"],
  },
  {
    account: "admin",
    name: "Adam Kowalski",
    department: "Operations",
    manager: "director",
    roles: ["admin"],
  },
  { account: "priya", name: "Priya Raman", department: "Sales", manager: "manager" },
  { account: "jonas", name: "Jonas Weber", department: "Sales", manager: "manager" },
  { account: "sofia", name: "Sofia Marchetti", department: "Engineering", manager: "lead" },
];

/** The accounts on the sign-in page, in the order that a visitor would try them. */
export const FEATURED_ACCOUNTS = [
  "employee",
  "manager",
  "finance",
  "admin",
  "director",
  "lead",
  "colleague",
  "treasury",
  "auditor",
];

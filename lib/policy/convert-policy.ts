import { toDecimal, toMoney } from "@/lib/money/amount";
import {
  type CompanySettings,
  type Lists,
  nameIn,
  personOf,
  readNamed,
  readPerson,
  type Staff,
} from "@/lib/org/company/directory";
import { readAmount } from "@/lib/platform/input";
import { convertPolicy } from "./core/convert";
import type { Wording } from "./core/describe-policy";
import type { Policy } from "./core/policy";
import type { PolicyDraft } from "./schema";

export function readDraft(directory: Staff & CompanySettings & Lists, draft: PolicyDraft): Policy {
  return convertPolicy(draft, {
    amount: (value, path) => readAmount(path, value, directory.currency),
    reference: (kind, value, path) => {
      if (kind === "category") return readNamed(path, directory.categories, value);
      if (kind === "department") return readNamed(path, directory.departments, value);
      return readPerson(path, directory, value).id;
    },
  });
}

export function toDraft(directory: Staff & CompanySettings & Lists, policy: Policy): PolicyDraft {
  return convertPolicy(policy, {
    amount: (minor) => toDecimal(minor, directory.currency),
    reference: (_, id) => directory.people.get(id)?.email ?? wordingFor(directory).name(id),
  });
}

export function wordingFor(directory: Staff & CompanySettings & Lists): Wording {
  return {
    amount: (minor) => toMoney(minor, directory.currency),
    name: (id) =>
      nameIn(directory.categories, id) ?? nameIn(directory.departments, id) ?? personOf(directory, id).name,
  };
}

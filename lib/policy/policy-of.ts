import type { Policies } from "@/lib/org/company/directory";
import type { Policy } from "./core/policy";

/** A version of the policy, or else the one in force. */
export function policyOf(directory: Policies, version = directory.policies.length): Policy {
  const policy = directory.policies[version - 1];
  if (!policy) throw new Error(`Policy version ${version} is not in the directory.`);
  return policy as Policy;
}

import { t } from "@/lib/language";
import {
  type CompanySettings,
  type Lists,
  type Person,
  personOf,
  type Staff,
} from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { allow, isAdmin } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";
import { groupBy } from "@/lib/platform/group-by";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { readDraft, wordingFor } from "./convert-policy";
import { describeStep } from "./core/describe-policy";
import { canAllHold, canBeStaffed } from "./core/feasibility";
import type { Policy, Rule } from "./core/policy";
import type { Step } from "./core/steps";
import { findUnroutable } from "./find-unroutable";
import { type PolicyCheck, policyDraftSchema } from "./schema";

const NAMES_SHOWN = 10;

export function requirePolicyEditor(person: Person): void {
  allow(isAdmin(person), t("Only an admin can change the policy."));
}

function requireDecider(directory: Staff, id: string, path: string): void {
  const { name, active, canDecide } = personOf(directory, id);
  if (canDecide) return;
  if (!active) throw invalidField(path, t("{name} is deactivated.", { name }));
  throw invalidField(path, t("{name} is an auditor, and cannot decide.", { name }));
}

function requireMeetable(directory: Staff, rule: Rule, index: number): void {
  const path = `rules.${index}`;
  const number = index + 1;
  if (!canAllHold(rule.conditions)) {
    throw invalidField(
      `${path}.conditions`,
      t("Rule {number} can never apply: its conditions contradict each other.", { number }),
    );
  }
  rule.steps.forEach(({ approver }, stepIndex) => {
    const at = `${path}.steps.${stepIndex}.approver`;
    if (approver.kind === "people")
      for (const id of approver.people) requireDecider(directory, id, `${at}.people`);
    if (approver.kind === "role" && directory.roleHolders[approver.role].length === 0) {
      const { role } = approver;
      throw invalidField(at, t("Rule {number} names nobody: no one has the {role} role.", { number, role }));
    }
  });
  if (!directory.smallCompany && !canBeStaffed(rule.steps, directory.roleHolders)) {
    throw invalidField(
      `${path}.steps`,
      t(
        "Rule {number} cannot be met: its steps need more people than they name, and one person cannot approve twice.",
        {
          number,
        },
      ),
    );
  }
}

/** Names the people whose requests a policy could not route. It takes its time, so call it outside any transaction. */
export async function routingWarnings(
  directory: Staff & CompanySettings & Lists,
  policy: Policy,
): Promise<string[]> {
  const unroutable = await findUnroutable(directory, policy, today(directory.timeZone));
  const labels = new Map<Step, string>();
  const strandedAt = groupBy(unroutable, ({ step }) => {
    if (!labels.has(step)) labels.set(step, describeStep(step, wordingFor(directory)));
    return labels.get(step) ?? "";
  });
  return [...strandedAt].map(([label, stranded]) => {
    const names = stranded.map(({ person }) => person.name);
    const count = names.length - NAMES_SHOWN;
    const shown = names.slice(0, NAMES_SHOWN).join(", ");
    const who = count > 0 ? `${shown} ${t("and {count} more", { count })}` : shown;
    return t("Nobody could approve the step “{label}” for {who}. Those requests would wait.", { label, who });
  });
}

/** Refuses a policy that cannot be met. */
export function vetPolicy(directory: Staff, policy: Policy): void {
  if (policy.topApprover) requireDecider(directory, policy.topApprover, "topApprover");
  for (const [index, rule] of policy.rules.entries()) requireMeetable(directory, rule, index);
}

export async function checkPolicy(caller: Person, input: unknown): Promise<PolicyCheck> {
  requirePolicyEditor(caller);
  const directory = await loadDirectory();
  const policy = readDraft(directory, parseInput(policyDraftSchema, input));
  vetPolicy(directory, policy);
  return { warnings: await routingWarnings(directory, policy) };
}

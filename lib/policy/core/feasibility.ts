import type { RoleHolders } from "@/lib/org/company/org-chart";
import type { Condition, PolicyStep, Rule } from "./policy";

/** The amounts that meet these conditions are above the first figure, up to the second. */
export function amountRange(conditions: Condition[]): [over: number, atMost: number] {
  const amounts = (kind: Condition["kind"]): number[] =>
    conditions.flatMap((condition) =>
      condition.kind === kind && "amount" in condition ? condition.amount : [],
    );
  return [Math.max(0, ...amounts("amount_over")), Math.min(...amounts("amount_at_most"))];
}

/** Whether some request could meet all these conditions. It can have many categories, but one requester. */
export function canAllHold(conditions: Condition[]): boolean {
  const shareAValue = (kind: "department" | "requester"): boolean => {
    const [first, ...rest] = conditions.flatMap((condition) =>
      condition.kind === kind ? [condition.oneOf] : [],
    );
    return !first || first.some((value) => rest.every((other) => other.includes(value)));
  };
  const [over, atMost] = amountRange(conditions);
  return over < atMost && shareAValue("department") && shareAValue("requester");
}

export function couldApplyTo(rule: Rule, person: { id: string; departmentId: string | null }): boolean {
  return rule.conditions.every((condition) => {
    if (condition.kind === "requester") return condition.oneOf.includes(person.id);
    return condition.kind !== "department" || condition.oneOf.includes(person.departmentId ?? "");
  });
}

/** Whether the steps that name a role or people can each get someone different: a bipartite matching. */
export function canBeStaffed(steps: PolicyStep[], roleHolders: RoleHolders): boolean {
  const seatsOf = ({ approver, mode }: PolicyStep): string[][] => {
    if (approver.kind === "role") return [roleHolders[approver.role]];
    if (approver.kind !== "people") return [];
    return mode === "all" ? approver.people.map((id) => [id]) : [approver.people];
  };
  const seats = steps.flatMap((step, index) => {
    // "All of" a role leaves none of its holders for a later step.
    const used = steps
      .slice(0, index)
      .flatMap(({ approver, mode }) =>
        approver.kind === "role" && mode === "all" ? roleHolders[approver.role] : [],
      );
    return seatsOf(step).map((seat) => seat.filter((id) => !used.includes(id)));
  });
  const seatOf = new Map<string, string[]>();
  const fill = (seat: string[], tried: Set<string>): boolean =>
    seat.some((id) => {
      if (tried.has(id)) return false;
      tried.add(id);
      const displaced = seatOf.get(id);
      if (displaced && !fill(displaced, tried)) return false;
      seatOf.set(id, seat);
      return true;
    });
  return seats.every((seat) => fill(seat, new Set()));
}

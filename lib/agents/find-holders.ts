import type { Holder } from "@/lib/hitl/pause";
import type { CompanySettings, Staff } from "@/lib/org/company/directory";
import { delegateOf, lineAbove } from "@/lib/org/company/org-chart";
import { today } from "@/lib/platform/clock";
import type { InterruptRecord } from "./record";

/** Who may answer now: those who were named, and their stand-ins. Once all have left, their managers. */
export function findHolders(
  { ownerId, askIds }: Pick<InterruptRecord, "ownerId" | "askIds">,
  directory: Staff & CompanySettings,
): Holder[] {
  const canDecide = (id: string): boolean => directory.people.get(id)?.canDecide === true;
  // An owner who wanted someone else's answer must not end up with it, nor may one of their reports.
  const mayActFor = (id: string, askedId: string): boolean =>
    canDecide(id) && (askedId === ownerId || ![id, ...lineAbove(directory, id)].includes(ownerId));

  const present = askIds.filter(canDecide);
  const asked =
    present.length > 0
      ? present
      : askIds.flatMap((id) => lineAbove(directory, id).find((above) => mayActFor(above, id)) ?? []);
  const holders = new Map<string, Holder>(asked.map((by) => [by, { by }]));
  for (const onBehalfOf of asked) {
    const by = delegateOf(directory, onBehalfOf, today(directory.timeZone));
    if (by && !holders.has(by) && mayActFor(by, onBehalfOf)) holders.set(by, { by, onBehalfOf });
  }
  return [...holders.values()];
}

import { z } from "zod";
import type { RoleHolders } from "@/lib/org/company/org-chart";
import { stepSchema } from "./policy";

export const signatureSchema = z.object({
  by: z.string(),
  onBehalfOf: z.string().optional(),
  /** What the outcome calls the signer, as in "Approved by finance". */
  capacity: z.enum(["manager", "finance", "admin", "approver"]),
});

/** One signature that a step needs: "any one" has a single seat, and "all of" has one for each person. */
const seatSchema = z.object({
  owner: z.string().optional(),
  reassignedTo: z.string().optional(),
  signature: signatureSchema.optional(),
});

export const plannedStepSchema = stepSchema.extend({
  /** The same for equal steps, so that two rules that both want the manager ask once. */
  key: z.string(),
  /** The indexes of the rules that want this step. */
  rules: z.array(z.int()),
  /** Empty until the step's turn comes. */
  seats: z.array(seatSchema),
});

export type Signature = z.output<typeof signatureSchema>;
export type Seat = z.output<typeof seatSchema>;
export type Step = z.output<typeof plannedStepSchema>;

export function isComplete(step: Step): boolean {
  return step.seats.length > 0 && step.seats.every((seat) => seat.signature);
}

export function signaturesOf(steps: Step[]): Signature[] {
  return steps.flatMap((step) => step.seats.flatMap((seat) => seat.signature ?? []));
}

/** Everyone whose authority these steps have used, in person or through a delegate. */
export function signersOf(steps: Step[]): string[] {
  return signaturesOf(steps).flatMap(({ by, onBehalfOf }) => (onBehalfOf ? [by, onBehalfOf] : [by]));
}

/** Fixes a step's seats when its turn comes. From then on a departure moves a seat, and never removes it. */
export function withSeats(step: Step, roleHolders: RoleHolders, barred: string[]): Step {
  if (step.seats.length > 0) return step;
  const { approver, mode } = step;
  let owners: string[] = [];
  if (mode === "all" && approver.kind === "people") owners = approver.people;
  if (mode === "all" && approver.kind === "role") {
    owners = roleHolders[approver.role].filter((id) => !barred.includes(id));
  }
  return { ...step, seats: owners.length > 0 ? owners.map((owner) => ({ owner })) : [{}] };
}

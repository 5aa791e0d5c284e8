import type { PauseOf } from "@/lib/hitl/pause";
import type { Directory } from "@/lib/org/company/directory";
import type { Holder } from "@/lib/policy/core/find-holders";
import { ratePause } from "./await-rate";
import type { Routed, StuckCause } from "./define-pause";
import { reviewPause } from "./review";
import { revisionPause } from "./revise";

/** Every kind of pause, with the status of a request that waits at it, and the event that says who was asked. */
export const PAUSES = {
  review: { kind: reviewPause, status: "pending", askedEvent: "review_requested" },
  revision: { kind: revisionPause, status: "changes_requested", askedEvent: null },
  rate: { kind: ratePause, status: "pending", askedEvent: "rate_requested" },
} as const;

export type Pause = PauseOf<(typeof PAUSES)[keyof typeof PAUSES]["kind"]>;
export type AnswerType = Pause["allowed"][number];

/** Who has a card for a request now, and what, if anything, is holding it up. */
export function holdersOf(
  directory: Directory,
  request: Routed & { pause: Pause | null },
): { holders: Holder[]; stuckBecause: StuckCause | null } {
  const { pause } = request;
  const found = pause && PAUSES[pause.type].kind.holders(pause, request, directory);
  return { holders: found?.holders ?? [], stuckBecause: (found?.stuckBecause ?? null) as StuckCause | null };
}

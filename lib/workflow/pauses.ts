import type { Text } from "@/lib/language/phrase";
import type { Signature, Step } from "@/lib/policy/core/steps";
import type { RequestState, State } from "./state";

/** What can be passed to `Command({resume})`. The caller's right to give it is checked before that. */
export type Answer =
  | { type: "approve"; seat: number; signature: Signature }
  | { type: "edit"; seat: number; signature: Signature; request: RequestState }
  | { type: "reject"; signature: Signature }
  | { type: "send_back"; question: Text }
  | { type: "reassign"; seat: number; to: string }
  | { type: "resubmit"; request: RequestState }
  | { type: "set_rate"; request: RequestState }
  | { type: "withdraw"; by: "requester" | "finance" };

export type AnswerType = Answer["type"];

export const REVIEW_ANSWERS = ["approve", "reject", "edit", "send_back", "reassign", "withdraw"] as const;
export const REVISION_ANSWERS = ["resubmit", "withdraw"] as const;
export const RATE_ANSWERS = ["set_rate", "withdraw"] as const;

/** The value of an `interrupt()` that waits on approvers. It names a step, and cards resolve that to people. */
export interface ReviewPause {
  type: "review";
  question: Text;
  allowed: readonly AnswerType[];
  step: Step;
  upcoming: Step[];
  signers: string[];
  forcedBy: State["forcedBy"];
}

/** The value of an `interrupt()` that waits on the requester. */
export interface RevisionPause {
  type: "revision";
  question: Text;
  allowed: readonly AnswerType[];
}

/** The value of an `interrupt()` that waits on finance for an exchange rate. */
export interface RatePause {
  type: "rate";
  question: Text;
  allowed: readonly AnswerType[];
}

export type Pause = ReviewPause | RevisionPause | RatePause;
export type RateAnswer = Extract<Answer, { type: (typeof RATE_ANSWERS)[number] }>;
export type ReviewAnswer = Extract<Answer, { type: (typeof REVIEW_ANSWERS)[number] }>;
export type RevisionAnswer = Extract<Answer, { type: (typeof REVISION_ANSWERS)[number] }>;

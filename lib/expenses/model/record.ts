import type { Thread } from "@/lib/hitl/thread";
import { type Currency, type Money, totalOf } from "@/lib/money/amount";
import type { Facts } from "@/lib/policy/core/facts";
import type { RequestKind, RequestStatus } from "@/prisma/generated/enums";
import type { AnswerType, Pause } from "../graph/pauses";
import type { Line } from "../graph/state";
import { lacksRate } from "../graph/state";

export type Card = RequestRecord["cards"][number];

/** A request's row with its lines and cards, as JSON. `prisma/schema.prisma` explains the columns. */
export interface RequestRecord extends Thread<Pause> {
  /** Zero until the request is first saved. */
  number: number;
  kind: RequestKind;
  title: string;
  requesterId: string;
  status: RequestStatus;
  outcome: string | null;
  remark: string | null;
  automatic: boolean;
  total: number;
  currency: string;
  preApprovalId: string | null;
  policyVersion: number;
  facts: Facts;
  submittedAt: string;
  decidedAt: string | null;
  approverIds: string[];
  payoutId: string | null;
  paidByHand: number;
  recheckDue: Recheck | null;
  /** An automatic approval has been in a payout, in a closed month, drawn on, or its debt collected. Worked out when it is read. */
  reliedOn: boolean;
  settledAt: string | null;
  eventCount: number;
  chainHead: string;
  lines: Line[];
}

export type PaymentEventType =
  "in_payout" | "payout_cancelled" | "paid" | "returned" | "corrected" | "paid_by_hand" | "payment_undone";

/** Why a request was routed again from the start. */
export type RecheckEventType = "rate_corrected" | "card_charge_found";

export interface Recheck {
  type: RecheckEventType;
  actorId: string | null;
  /** The lines whose exchange rate was wrong. */
  lineIds: string[];
}

export type EventType =
  | AnswerType
  | PaymentEventType
  | RecheckEventType
  | "submitted"
  | "auto_approved"
  | "review_requested"
  | "rate_requested"
  | "rerouted"
  | "reminded"
  | "escalated"
  | "reopen"
  | "release"
  | "receipt_added"
  | "recoded"
  | "comment";

export interface LineEdit {
  lineId: string;
  merchant: string;
  currency: string;
  before: Pick<Line, "amount" | "categoryId">;
  after: Pick<Line, "amount" | "categoryId">;
}

export interface Recoding {
  merchant: string;
  /** "category", "taxCode", or the name of one of the company's fields. */
  field: string;
  before: string | null;
  after: string | null;
}

export interface RequestEvent {
  type: EventType;
  /** Null for what the product does by itself. */
  actorId: string | null;
  data: {
    comment?: string;
    /** Who was asked, reminded, or handed the card. */
    people?: string[];
    onBehalfOf?: string;
    /** The name of the assistant that did this for the actor. */
    assistant?: string;
    /** The actor filled a second step, or paid what they had a part in, as the small-company setting allows. */
    smallCompany?: boolean;
    total?: number;
    outcome?: string;
    edits?: LineEdit[];
    /** The hash of a receipt that was added, and the merchant of its line. */
    receipt?: string;
    merchant?: string;
    /** What finance changed on a line, by the names that things then had. */
    recodings?: Recoding[];
    /** A payout's number. */
    payout?: number;
    payment?: Money;
  };
}

/** A request before and after a command, and what its history gains. */
export interface RequestChange {
  before: RequestRecord | null;
  after: RequestRecord;
  events: RequestEvent[];
}

/** Requests that count against budgets and pre-approvals. */
export const LIVE_STATUSES: readonly RequestStatus[] = ["pending", "changes_requested", "approved", "paid"];

export function isLive(request: Pick<RequestRecord, "status"> | null): boolean {
  return request !== null && LIVE_STATUSES.includes(request.status);
}

/** A line before its conversion and its cover are worked out. */
export type ProposedLine = Omit<Line, "converted" | "covered">;

/** What a price gives a line. */
export type Price = Pick<Line, "amount" | "allowance"> & { currency: Currency };

export function receiptsOf(lines: readonly Pick<Line, "receiptIds">[]): string[] {
  return [...new Set(lines.flatMap(({ receiptIds }) => receiptIds))];
}

export function isWaiting({ status }: RequestRecord): boolean {
  return status === "pending" || status === "changes_requested";
}

/** It is in the books and the reports. */
export function isSpent({ kind, status }: RequestRecord): boolean {
  return kind === "claim" && (status === "approved" || status === "paid");
}

export function repaidLines({ kind, lines }: RequestRecord): Line[] {
  return lines.filter(({ paidBy }) => kind === "claim" && paidBy === "employee");
}

/** What the company owes the requester now, in its own currency. */
export function owedFor(request: RequestRecord): number {
  return request.status === "approved" ? totalOf(repaidLines(request)) - request.paidByHand : 0;
}

/** It is paid, or in a payout, so its amounts must stay as they are. */
export function isPaidFor({ payoutId, paidByHand }: RequestRecord): boolean {
  return payoutId !== null || paidByHand !== 0;
}

/** It has no total yet, and cannot be routed until finance supplies an exchange rate. */
export function isAwaitingRate({ status, lines }: RequestRecord): boolean {
  return status === "pending" && lines.some(lacksRate);
}

/** A thread's lines, with the receipts and card transactions that its row has gained since they were written. */
export function withAdditions(lines: Line[], onRow: Line[]): Line[] {
  const rowLines = new Map(onRow.map((line) => [line.id, line]));
  return lines.map((line) => {
    const { receiptIds, cardLineId } = rowLines.get(line.id) ?? line;
    return { ...line, receiptIds, cardLineId };
  });
}

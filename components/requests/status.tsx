import type { ReactNode } from "react";
import type { RequestView } from "@/lib/requests/view-schema";
import { Badge } from "../ui/badge";
import type { Tone } from "../ui/tone";

type Status = RequestView["status"];

export const STATUSES: Record<Status, { label: string; tone: Tone }> = {
  draft: { label: "Draft", tone: "neutral" },
  pending: { label: "Pending", tone: "accent" },
  changes_requested: { label: "Sent back", tone: "warn" },
  approved: { label: "Approved", tone: "good" },
  rejected: { label: "Rejected", tone: "bad" },
  withdrawn: { label: "Withdrawn", tone: "neutral" },
  paid: { label: "Paid", tone: "good" },
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}

const NAMES_SHOWN = 3;

/** "Ann, Bo or 4 others". */
export function listNames(names: string[], type: Intl.ListFormatType): string {
  const shown =
    names.length > NAMES_SHOWN
      ? [...names.slice(0, NAMES_SHOWN - 1), `${names.length - NAMES_SHOWN + 1} others`]
      : names;
  return new Intl.ListFormat("en", { type }).format(shown);
}

export function nameOf({ names }: Pick<RequestView, "names">, address: string): string {
  return names[address] ?? address;
}

/** What became of a request, or who has it. */
export function standingOf(request: RequestView, viewer: string): string {
  if (request.outcome) return request.outcome;
  if (request.waitingOn.includes(viewer)) return "Waiting on you";
  if (request.missingRates.length > 0) return "Waiting for an exchange rate";
  if (request.waitingOn.length === 0) return "Waiting for an approver";
  return `Waiting on ${listNames(
    request.waitingOn.map((address) => nameOf(request, address)),
    "conjunction",
  )}`;
}

export const STUCK_CAUSES: Record<
  NonNullable<RequestView["stuckBecause"]>,
  { label: string; detail: string }
> = {
  nobody_eligible: {
    label: "Nobody eligible",
    detail: "Nobody is eligible to approve this yet. It moves on by itself as soon as someone is.",
  },
  not_joined: {
    label: "Approver has not joined",
    detail: "The approver has not accepted their invitation yet.",
  },
  requester_left: {
    label: "Requester has left",
    detail: "The requester has left. Finance can resubmit this as it stands, or close it.",
  },
  overdue: { label: "Overdue", detail: "This step is past its deadline." },
};

import clsx from "clsx";
import {
  ArrowLeftRight,
  ArrowUp,
  Banknote,
  Bell,
  Check,
  CornerUpLeft,
  Forward,
  type LucideIcon,
  MessageSquare,
  Pencil,
  RotateCcw,
  Send,
  UserRound,
  X,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { formatMoney } from "@/lib/money/format-money";
import type { EventView } from "@/lib/requests/view-schema";
import { useList } from "../../data/api";
import { useLocale } from "../../shell/locale";
import { Badge } from "../../ui/badge";
import { Rows } from "../../ui/rows";
import { TONES, type Tone } from "../../ui/tone";
import { Amount, Moment } from "../../ui/values";
import { listNames, nameOf } from "../status";

type Telling = [
  icon: LucideIcon,
  tone: Tone,
  words: (parts: { people: string; total: string; payout?: number }) => string,
];

const NOBODY = "Nobody was eligible to be asked";

const TELLINGS: Record<EventView["type"], Telling> = {
  submitted: [Send, "neutral", ({ total }) => `submitted ${total || "it"}`],
  auto_approved: [Zap, "good", () => "The policy approved it"],
  review_requested: [UserRound, "neutral", ({ people }) => (people ? `Asked ${people}` : NOBODY)],
  rate_requested: [
    ArrowLeftRight,
    "neutral",
    ({ people }) => (people ? `Asked ${people} for an exchange rate` : NOBODY),
  ],
  set_rate: [
    ArrowLeftRight,
    "neutral",
    ({ total }) => `gave an exchange rate${total && `, which makes it ${total}`}`,
  ],
  rerouted: [Forward, "neutral", ({ people }) => (people ? `Now with ${people}` : NOBODY)],
  reminded: [Bell, "warn", ({ people }) => `Past its deadline: reminded ${people}`],
  escalated: [ArrowUp, "warn", ({ people }) => `Still unanswered: escalated to ${people}`],
  approve: [Check, "good", ({ total }) => `approved ${total}`],
  edit: [Pencil, "good", ({ total }) => `edited and approved ${total}`],
  reject: [X, "bad", () => "rejected it"],
  send_back: [CornerUpLeft, "warn", () => "sent it back"],
  reassign: [Forward, "neutral", ({ people }) => `reassigned it to ${people}`],
  resubmit: [Send, "neutral", ({ total }) => `resubmitted ${total || "it"}`],
  finish: [Send, "neutral", () => "resubmitted it for the requester, who has left"],
  in_payout: [Banknote, "neutral", ({ total, payout }) => `put ${total} in payout ${payout}`],
  payout_cancelled: [X, "warn", ({ payout }) => `cancelled payout ${payout}`],
  paid: [Banknote, "good", ({ total }) => `paid ${total}`],
  returned: [CornerUpLeft, "bad", ({ total }) => `recorded that the bank returned ${total}`],
  corrected: [Pencil, "warn", ({ total }) => `corrected its payment by ${total}`],
  withdraw: [X, "neutral", () => "withdrew it"],
  reopen: [RotateCcw, "warn", () => "reopened it"],
  release: [CornerUpLeft, "neutral", ({ total }) => `released the remaining ${total}`],
  comment: [MessageSquare, "neutral", () => "commented"],
};

function Edit({ merchant, before, after }: NonNullable<EventView["edits"]>[number]): ReactNode {
  return (
    <p className="text-[13px] text-soft">
      {merchant}
      {before.amount.amount !== after.amount.amount && (
        <>
          {" "}
          · <Amount money={before.amount} /> → <Amount money={after.amount} />
        </>
      )}
      {before.category !== after.category &&
        ` · ${before.category ?? "No category"} → ${after.category ?? "No category"}`}
    </p>
  );
}

function Entry({ event }: { event: EventView }): ReactNode {
  const locale = useLocale();
  const [Icon, tone, words] = TELLINGS[event.type];
  const amount = event.payment ?? event.total;
  const people = listNames(
    (event.people ?? []).map((address) => nameOf(event, address)),
    "conjunction",
  );
  return (
    <li className="relative flex gap-3 pb-4 before:absolute before:top-6 before:bottom-0 before:left-3 before:border-l last:before:hidden">
      <span className={clsx("grid size-6 shrink-0 place-items-center rounded-full", TONES[tone])}>
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 pt-0.5">
        <div className="flex flex-wrap justify-between gap-x-4">
          <p className="text-soft">
            {event.actor ? (
              <span className="font-medium text-ink">{nameOf(event, event.actor)} </span>
            ) : (
              event.type === "set_rate" && "The ECB "
            )}
            <span suppressHydrationWarning>
              {words({ people, payout: event.payout, total: amount ? formatMoney(amount, locale) : "" })}
            </span>
            {event.onBehalfOf && ` on behalf of ${nameOf(event, event.onBehalfOf)}`}{" "}
            {event.smallCompany && (
              <Badge tone="warn">
                {event.payment ? "Payer" : "Second step"}, by the small-company setting
              </Badge>
            )}
          </p>
          <span className="text-[13px] text-soft">
            <Moment at={event.at} withTime />
          </span>
        </div>
        {event.edits?.map((edit) => (
          <Edit key={edit.lineId} {...edit} />
        ))}
        {event.comment && (
          <p className="mt-1.5 w-fit whitespace-pre-line rounded-lg bg-raised px-3 py-2">{event.comment}</p>
        )}
      </div>
    </li>
  );
}

export function History({ requestId }: { requestId: string }): ReactNode {
  return (
    <Rows bare list={useList<EventView>(`/requests/${requestId}/events`)} label="Events" empty={null}>
      {(event) => <Entry key={event.id} event={event} />}
    </Rows>
  );
}

import clsx from "clsx";
import {
  ArrowLeftRight,
  ArrowUp,
  Banknote,
  Bell,
  Check,
  CornerUpLeft,
  CreditCard,
  Forward,
  type LucideIcon,
  MessageSquare,
  Paperclip,
  Pencil,
  RotateCcw,
  Send,
  UserRound,
  X,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import type { EventView } from "@/lib/expenses/queries/view-schema";
import { allOf, currentLocale, formatMoney, phrase, say, t } from "@/lib/language";
import { useList } from "../../data/api";
import { Badge } from "../../ui/badge";
import { Rows } from "../../ui/rows";
import { TONES, type Tone } from "../../ui/tone";
import { Amount, Moment } from "../../ui/values";
import { listNames, nameOf } from "../status";

type Telling = [
  icon: LucideIcon,
  tone: Tone,
  words: (parts: { people: string; total: string; payout: number; merchant: string }) => string,
];

const NOBODY = phrase("There was no approver to ask");

const TELLINGS: Record<EventView["type"], Telling> = {
  submitted: [
    Send,
    "neutral",
    ({ total }) => (total ? t("submitted {total}", { total }) : t("submitted it")),
  ],
  auto_approved: [Zap, "good", () => t("The policy approved it")],
  review_requested: [
    UserRound,
    "neutral",
    ({ people }) => (people ? t("Asked {people}", { people }) : say(NOBODY)),
  ],
  rate_requested: [
    ArrowLeftRight,
    "neutral",
    ({ people }) => (people ? t("Asked {people} for an exchange rate", { people }) : say(NOBODY)),
  ],
  set_rate: [
    ArrowLeftRight,
    "neutral",
    ({ total }) =>
      total ? t("gave an exchange rate, which makes it {total}", { total }) : t("gave an exchange rate"),
  ],
  rerouted: [Forward, "neutral", ({ people }) => (people ? t("Now with {people}", { people }) : say(NOBODY))],
  reminded: [Bell, "warn", ({ people }) => t("Past its deadline: reminded {people}", { people })],
  escalated: [ArrowUp, "warn", ({ people }) => t("Still unanswered: escalated to {people}", { people })],
  approve: [Check, "good", ({ total }) => t("approved {total}", { total })],
  edit: [Pencil, "good", ({ total }) => t("edited and approved {total}", { total })],
  reject: [X, "bad", () => t("rejected it")],
  send_back: [CornerUpLeft, "warn", () => t("sent it back")],
  reassign: [Forward, "neutral", ({ people }) => t("reassigned it to {people}", { people })],
  resubmit: [
    Send,
    "neutral",
    ({ total }) => (total ? t("resubmitted {total}", { total }) : t("resubmitted it")),
  ],
  finish: [Send, "neutral", () => t("resubmitted it for the requester, who has left")],
  in_payout: [
    Banknote,
    "neutral",
    ({ total, payout }) => t("put {total} in payout {payout}", { total, payout }),
  ],
  payout_cancelled: [X, "warn", ({ payout }) => t("cancelled payout {payout}", { payout })],
  paid: [Banknote, "good", ({ total }) => t("paid {total}", { total })],
  returned: [CornerUpLeft, "bad", ({ total }) => t("recorded that the bank returned {total}", { total })],
  corrected: [Pencil, "warn", ({ total }) => t("corrected its payment by {total}", { total })],
  payment_undone: [RotateCcw, "warn", ({ total }) => t("took back that {total} was paid", { total })],
  recoded: [Pencil, "neutral", () => t("changed how it is booked")],
  paid_by_hand: [Banknote, "neutral", ({ total }) => t("{total} of it was already paid by hand", { total })],
  rate_corrected: [
    ArrowLeftRight,
    "warn",
    ({ total }) =>
      total
        ? t("corrected an exchange rate, which makes it {total}", { total })
        : t("deleted an exchange rate that it used"),
  ],
  card_charge_found: [
    CreditCard,
    "warn",
    () => t("A company card's statement shows one of its amounts, so it is reviewed again"),
  ],
  withdraw: [X, "neutral", () => t("withdrew it")],
  reopen: [RotateCcw, "warn", () => t("reopened it")],
  release: [
    CornerUpLeft,
    "neutral",
    ({ total }) => t("closed the pre-approval, with {total} unused", { total }),
  ],
  receipt_added: [Paperclip, "neutral", ({ merchant }) => t("added a receipt for {merchant}", { merchant })],
  comment: [MessageSquare, "neutral", () => t("commented")],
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
        ` · ${before.category ?? t("No category")} → ${after.category ?? t("No category")}`}
    </p>
  );
}

function Entry({ event }: { event: EventView }): ReactNode {
  const locale = currentLocale();
  const [Icon, tone, words] = TELLINGS[event.type];
  const amount = event.payment ?? event.total;
  const people = listNames(
    (event.people ?? []).map((address) => nameOf(event, address)),
    allOf,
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
              event.type === "set_rate" && `${t("The ECB")} `
            )}
            <span suppressHydrationWarning>
              {words({
                people,
                payout: event.payout ?? 0,
                merchant: event.merchant ?? "",
                total: amount ? formatMoney(amount, locale) : "",
              })}
            </span>
            {event.onBehalfOf && ` ${t("on behalf of {name}", { name: nameOf(event, event.onBehalfOf) })}`}{" "}
            {event.smallCompany && (
              <Badge tone="warn">
                {event.payment
                  ? t("Payer, by the small-company setting")
                  : t("Second step, by the small-company setting")}
              </Badge>
            )}
          </p>
          <span className="text-[13px] text-soft">
            <Moment at={event.at} withTime />
          </span>
        </div>
        {event.assistant && (
          <p className="text-[13px] text-soft">
            {t("Done by their assistant “{name}”", { name: event.assistant })}
          </p>
        )}
        {event.edits?.map((edit) => (
          <Edit key={edit.lineId} {...edit} />
        ))}
        {event.recodings?.map(({ merchant, field, before, after }) => (
          <p key={merchant + field + after} className="text-[13px] text-soft">
            {merchant} · {field === "category" ? t("Category") : field === "taxCode" ? t("Tax code") : field}:{" "}
            {before ?? t("none")} → {after ?? t("none")}
          </p>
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
    <Rows bare list={useList("/requests/{id}/events", { id: requestId })} label={t("Events")}>
      {(event) => <Entry key={event.id} event={event} />}
    </Rows>
  );
}

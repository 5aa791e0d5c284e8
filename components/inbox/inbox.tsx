"use client";

import clsx from "clsx";
import { ArrowLeft, CheckCheck, Inbox as InboxIcon } from "lucide-react";
import dynamic from "next/dynamic";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { MAX_BULK_DECISIONS } from "@/lib/expenses/model/limits";
import type { CardView, InboxTab } from "@/lib/expenses/queries/inbox-schema";
import { type Phrase, phrase, t } from "@/lib/language";
import { isFinance } from "@/lib/org/company/permissions";
import { inboxKeyOf, questionIdIn } from "../agents/in-inbox";
import { QuestionGroup } from "../agents/question-group";
import { useInboxQuestions } from "../agents/use-inbox-questions";
import { useList, useMe } from "../data/api";

import { KeyCap } from "../shortcuts/key-cap";
import { useShortcut } from "../shortcuts/use-shortcut";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Rows } from "../ui/rows";
import { Segmented } from "../ui/segmented";
import { GroupHeading } from "../ui/side-list";
import { useMediaQuery } from "../ui/use-media-query";
import { BulkBar, type BulkType } from "./bulk-bar";
import { CardRow } from "./card-row";
import { useApprovals } from "./use-approvals";
import { useArranged } from "./use-arranged";
import { useShownCard } from "./use-shown-card";
import { useTicked } from "./use-ticked";
import { WaitingGroups } from "./waiting-groups";

const OwnAccessNotice = dynamic(() =>
  import("../audit/own-access-notice").then(({ OwnAccessNotice }) => OwnAccessNotice),
);

const RequestPanel = dynamic(() =>
  import("../requests/detail/request-panel").then(({ RequestPanel }) => RequestPanel),
);

const QuestionPanel = dynamic(() =>
  import("../agents/question-panel").then(({ QuestionPanel }) => QuestionPanel),
);

const TABS: Record<InboxTab, Phrase> = { waiting: phrase("Waiting"), decided: phrase("Decided") };
const ADDRESS = {
  tab: parseAsStringLiteral(["waiting", "decided"]).withDefault("waiting"),
  id: parseAsString,
};

function NoCards({ waiting }: { waiting: boolean }): ReactNode {
  return waiting ? (
    <EmptyState icon={CheckCheck} title={t("You're all caught up")}>
      {t("Requests that need your decision appear here as they are sent.")}
    </EmptyState>
  ) : (
    <EmptyState icon={InboxIcon} title={t("No decisions yet")}>
      {t("What you approve, reject or send back is kept here.")}
    </EmptyState>
  );
}

/** Focuses the detail pane when the focus was lost, as it is when the previous card's buttons are removed. */
function catchFocus(detail: HTMLElement | null): void {
  if (document.activeElement === document.body && location.search.includes("id="))
    detail?.focus({ preventScroll: true });
}

/** The list beside the detail. A phone shows one at a time, and so loads the detail's script after its list works. */
export function Inbox({ onPhone }: { onPhone: boolean }): ReactNode {
  const listAlone = useMediaQuery("(width < 64rem)", onPhone) && onPhone;
  useEffect(() => void import("../requests/detail/request-panel").catch(() => undefined), []);
  const [{ tab, id }, go] = useQueryStates(ADDRESS, { history: "push" });
  const waiting = tab === "waiting";
  const list = useList("/inbox", { tab });
  const approvals = useApprovals((shown) => location.pathname === "/inbox" && go({ id: shown }));
  const arranged = useArranged(list);
  const isOpen = (card: CardView): boolean => !approvals.isAnswered(card);
  const fine = arranged.lookFine.filter(isOpen).slice(0, MAX_BULK_DECISIONS);
  const cards =
    list.items && waiting ? [...arranged.needALook, ...arranged.lookFine].filter(isOpen) : list.items;
  const questions = useInboxQuestions(tab, arranged);
  const keysOf = (group: CardView[]): string[] => group.map(({ requestId }) => requestId);
  const above = waiting ? keysOf(arranged.needALook.filter(isOpen)) : [];
  const keys = cards && [...above, ...questions.shown.map(inboxKeyOf), ...keysOf(cards).slice(above.length)];
  const [bulkType, setBulkType] = useState<BulkType | null>(null);
  const { shownId, following, nextId, previousId, unasked, release } = useShownCard(keys, id);
  const questionId = questionIdIn(shownId);
  const show = (target: string | undefined): void => void go({ id: target ?? null }, { history: "replace" });

  const [ticked, setTicked] = useTicked(list.items);
  const tickable = waiting ? (cards ?? []).filter(({ allowed }) => allowed.includes("approve")) : [];
  const isTicked = (requestId?: string): boolean => ticked.some((card) => card.requestId === requestId);
  function tick(ids: (string | undefined)[], on: boolean): void {
    const others = ticked.filter(({ requestId }) => !ids.includes(requestId));
    setTicked([...others, ...tickable.filter(({ requestId }) => on && ids.includes(requestId))]);
  }
  function tickRange(to: string): void {
    const ids = tickable.map(({ requestId }) => requestId);
    const [start = 0, end = 0] = [ticked.at(-1)?.requestId ?? to, to]
      .map((each) => Math.max(0, ids.indexOf(each)))
      .sort((a, b) => a - b);
    tick(ids.slice(start, end + 1), true);
  }
  function moveOn(): void {
    if (isTicked(shownId)) tick([shownId], false);
    release();
    if (!questionId) questions.pauseKeys();
    // After the last card comes the one that has waited longest.
    show(nextId ?? keys?.find((key) => key !== shownId));
  }
  function leaveTicked(): void {
    setTicked([]);
    if (!isTicked(shownId)) return;
    const rest = (keys ?? []).filter((each) => !isTicked(each));
    release();
    questions.pauseKeys();
    show(following.find((each) => rest.includes(each)) ?? rest[0]);
  }
  const move =
    (target: string | undefined, selecting = false) =>
    (): void => {
      if (selecting) tick([shownId, target], true);
      show((!unasked && target) || shownId);
    };
  useShortcut("j", shownId !== undefined && move(nextId));
  useShortcut("k", shownId !== undefined && move(previousId));
  useShortcut("J", tickable.length > 0 && move(nextId, true));
  useShortcut("K", tickable.length > 0 && move(previousId, true));
  useShortcut("x", tickable.length > 0 && (() => tick([shownId], !isTicked(shownId))));
  function approveFine(): void {
    setTicked(fine);
    setBulkType("approve");
  }
  useShortcut("f", waiting && fine.length > 0 && approveFine);

  const row = (card: CardView): ReactNode => (
    <CardRow
      key={card.requestId}
      card={card}
      shown={card.requestId === shownId}
      underWay={waiting && !isOpen(card)}
      onShow={() => go({ id: card.requestId }, { scroll: true })}
      tick={
        waiting
          ? {
              checked: isTicked(card.requestId),
              toggle: (range) =>
                range ? tickRange(card.requestId) : tick([card.requestId], !isTicked(card.requestId)),
            }
          : undefined
      }
    />
  );

  const questionGroup = (
    <QuestionGroup
      {...{ questions, waiting }}
      shownKey={shownId}
      onShow={(key) => go({ id: key }, { scroll: true })}
    />
  );

  const loadMore = useEffectEvent(() => list.loadMore?.());
  useEffect(() => {
    if (shownId && !nextId) loadMore();
  }, [shownId, nextId]);

  return (
    <div className="lg:grid lg:h-dvh lg:grid-cols-[23rem_minmax(0,1fr)]">
      <div className={clsx("flex min-h-0 flex-col lg:border-r", id && "max-lg:hidden")}>
        <header className="flex h-16 shrink-0 items-center justify-between border-b px-4">
          <h1 className="font-semibold text-xl tracking-tight">{t("Inbox")}</h1>
          <Segmented
            tabs
            label={t("Which to show")}
            options={TABS}
            value={tab}
            onChange={(chosen) => {
              release();
              go({ tab: chosen, id: null });
            }}
          />
        </header>
        {isFinance(useMe()) && <OwnAccessNotice />}
        {waiting && (
          <BulkBar
            ticked={ticked}
            current={list.items ?? []}
            type={bulkType}
            setType={setBulkType}
            available={Math.min(tickable.length, MAX_BULK_DECISIONS)}
            onDecided={leaveTicked}
            announce={approvals.announce}
            onTickAll={(all) => setTicked(all ? tickable : [])}
          />
        )}
        <div className="relative flex-1 lg:overflow-y-auto">
          {waiting ? (
            <WaitingGroups
              {...{ list, arranged, row }}
              empty={<NoCards waiting />}
              questions={{
                group: questionGroup,
                total: questions.list.items?.length ?? 0,
                matching: questions.shown.length,
              }}
              approveFine={
                <Button icon={CheckCheck} disabled={fine.length === 0} onClick={approveFine}>
                  {t("{count, plural, one {Approve it} other {Approve all #}}", { count: fine.length })}
                </Button>
              }
            />
          ) : (
            <>
              {questionGroup}
              {questions.shown.length > 0 && Boolean(cards?.length) && <GroupHeading title={t("Requests")} />}
              <Rows
                bare
                list={list}
                label={t("Decided requests")}
                empty={questions.shown.length === 0 && <NoCards waiting={false} />}
              >
                {row}
              </Rows>
            </>
          )}
        </div>
        <p className="flex h-10 shrink-0 items-center gap-1.5 border-t px-4 text-soft text-xs max-lg:hidden">
          <KeyCap name="j" /> <KeyCap name="k" /> {t("move")} <span className="w-1" /> <KeyCap name="a" />{" "}
          {t("approve")} <span className="w-1" /> <KeyCap name="?" /> {t("all keys")}
        </p>
      </div>

      <div
        key={shownId}
        ref={catchFocus}
        tabIndex={-1}
        className={clsx(
          "relative outline-none lg:overflow-y-auto",
          !id && "max-lg:hidden",
          !shownId && "bg-canvas",
        )}
      >
        {shownId && (id || !listAlone) && (
          <div className="mx-auto max-w-3xl px-4 py-3 has-[aside]:max-w-6xl md:px-8 lg:py-6">
            <Button
              variant="quiet"
              icon={ArrowLeft}
              className="mb-2 -ml-3 lg:hidden"
              onClick={() => go({ id: null })}
            >
              {t("Inbox")}
            </Button>
            {questionId ? (
              <QuestionPanel
                id={questionId}
                heading="h2"
                keysOff={unasked || questions.keysOff}
                onAnswered={() => {
                  questions.noteAnswer(questionId);
                  if (waiting) moveOn();
                }}
              />
            ) : (
              <RequestPanel
                id={encodeURIComponent(shownId)}
                heading="h2"
                keysOff={unasked}
                onUndone={(undone) => location.pathname === "/inbox" && go({ id: undone })}
                onApprove={
                  waiting
                    ? (request) => {
                        void approvals.approve(request);
                        moveOn();
                      }
                    : undefined
                }
                onAnswered={(request) => {
                  if (!waiting || request.allowed.includes("approve")) return;
                  approvals.noteAnswer(request);
                  moveOn();
                }}
              />
            )}
          </div>
        )}
      </div>
    </div>
  );
}

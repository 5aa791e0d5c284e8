"use client";

import clsx from "clsx";
import { ArrowLeft, CheckCheck, Inbox as InboxIcon } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import type { CardView, InboxTab } from "@/lib/inbox/schema";
import { MAX_BULK_DECISIONS } from "@/lib/requests/limits";
import { OwnAccessNotice } from "../audit/own-access-notice";
import { useList } from "../data/api";
import { RequestPanel } from "../requests/detail/request-panel";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Rows } from "../ui/rows";
import { Segmented } from "../ui/segmented";
import { BulkBar } from "./bulk-bar";
import { CardRow } from "./card-row";
import { useShownCard } from "./use-shown-card";

const TABS: Record<InboxTab, string> = { waiting: "Waiting", decided: "Decided" };
const ADDRESS = {
  tab: parseAsStringLiteral(["waiting", "decided"]).withDefault("waiting"),
  id: parseAsString,
};

const EMPTY: Record<InboxTab, ReactNode> = {
  waiting: (
    <EmptyState icon={CheckCheck} title="You're all caught up">
      Requests that need your decision appear here as they are sent.
    </EmptyState>
  ),
  decided: (
    <EmptyState icon={InboxIcon} title="No decisions yet">
      What you approve, reject or send back is kept here.
    </EmptyState>
  ),
};

/** The list beside the detail. A phone shows one at a time. */
export function Inbox(): ReactNode {
  const [{ tab, id }, go] = useQueryStates(ADDRESS, { history: "push" });
  const list = useList<CardView>(`/inbox?tab=${tab}`);
  const cards = list.items ?? [];
  const { shownId, nextId, release } = useShownCard(cards, id);
  const [ticked, setTicked] = useState<CardView[]>([]);
  const untick = (requestId: string): CardView[] => ticked.filter((card) => card.requestId !== requestId);

  function tickFor(card: CardView): { checked: boolean; toggle(): void } {
    const checked = ticked.some(({ requestId }) => requestId === card.requestId);
    return { checked, toggle: () => setTicked(checked ? untick(card.requestId) : [...ticked, card]) };
  }

  return (
    <div className="lg:grid lg:h-dvh lg:grid-cols-[23rem_minmax(0,1fr)]">
      <div className={clsx("flex min-h-0 flex-col lg:border-r", id && "max-lg:hidden")}>
        <header className="flex h-16 shrink-0 items-center justify-between border-b px-4">
          <h1 className="font-semibold text-xl tracking-tight">Inbox</h1>
          <Segmented
            tabs
            label="Cards"
            options={TABS}
            value={tab}
            onChange={(chosen) => {
              release();
              go({ tab: chosen, id: null });
            }}
          />
        </header>
        <OwnAccessNotice />
        {tab === "waiting" && (
          <BulkBar
            ticked={ticked}
            available={Math.min(cards.length, MAX_BULK_DECISIONS)}
            onTickAll={(tick) => setTicked(tick ? cards.slice(0, MAX_BULK_DECISIONS) : [])}
          />
        )}
        <div className="relative lg:overflow-y-auto">
          <Rows bare list={list} label={`${TABS[tab]} cards`} empty={EMPTY[tab]}>
            {(card) => (
              <CardRow
                key={card.requestId}
                card={card}
                shown={card.requestId === shownId}
                onShow={() => go({ id: card.requestId }, { scroll: true })}
                tick={tab === "waiting" ? tickFor(card) : undefined}
              />
            )}
          </Rows>
        </div>
      </div>

      <div
        key={shownId}
        className={clsx("relative lg:overflow-y-auto", !id && "max-lg:hidden", !shownId && "bg-canvas")}
      >
        {shownId && (
          <div className="mx-auto max-w-3xl has-[aside]:max-w-6xl px-4 py-3 md:px-8 lg:py-6">
            <Button
              variant="quiet"
              icon={ArrowLeft}
              className="mb-2 -ml-3 lg:hidden"
              onClick={() => go({ id: null })}
            >
              Inbox
            </Button>
            <RequestPanel
              id={encodeURIComponent(shownId)}
              heading="h2"
              onUndone={(request) => location.pathname === "/inbox" && go({ id: request.id })}
              onAnswered={(request) => {
                if (tab !== "waiting" || request.allowed.includes("approve")) return;
                setTicked(untick(request.id));
                release(request);
                go({ id: id && (nextId ?? null) }, { history: "replace" });
              }}
            />
          </div>
        )}
      </div>
    </div>
  );
}

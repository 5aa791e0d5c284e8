"use client";

import { Plus, ReceiptText, SearchX } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { RequestView } from "@/lib/requests/view-schema";
import { useList, useMe } from "../data/api";
import { useDebounced } from "../data/use-debounced";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Input, Select } from "../ui/field";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { Segmented } from "../ui/segmented";
import { Drafts } from "./drafts";
import { RequestRow } from "./request-row";
import { requestsPath, requestsQueryFrom } from "./requests-query";
import { STATUSES, StatusBadge } from "./status";

const FILTERABLE = ["pending", "changes_requested", "approved", "rejected", "withdrawn"] as const;
const text = parseAsString.withDefault("");

export function RequestsScreen(): ReactNode {
  const me = useMe();
  const [{ view, status, q }, setFilters] = useQueryStates({ view: text, status: text, q: text });
  const path = requestsPath(requestsQueryFrom({ view, status, q: useDebounced(q) }));
  const list = useList<RequestView>(path, { keepWhileLoading: true });
  const all = view === "all";

  const empty =
    status || q ? (
      <EmptyState icon={SearchX} title="No request matches">
        Try other words, or another status.
      </EmptyState>
    ) : (
      <EmptyState
        icon={ReceiptText}
        title="No requests yet"
        action={
          !me.readOnly && (
            <ButtonLink href="/requests/new" variant="primary" icon={Plus}>
              Submit an expense
            </ButtonLink>
          )
        }
      >
        Requests show here with who has them, and update by themselves.
      </EmptyState>
    );

  return (
    <Page
      title={all ? "All requests" : "My requests"}
      action={
        (me.roles.length > 0 || me.hasReports || all) && (
          <Segmented
            tabs
            label="Whose requests"
            options={{ mine: "Mine", all: "All" }}
            value={all ? "all" : "mine"}
            onChange={(chosen) => setFilters({ view: chosen === "all" ? chosen : null }, { history: "push" })}
          />
        )
      }
    >
      {!all && <Drafts />}
      <div className="grid grid-cols-1 gap-3">
        <search className="flex gap-2">
          <Input
            type="search"
            aria-label="Search requests"
            placeholder="Search"
            maxLength={200}
            value={q}
            onChange={(event) => setFilters({ q: event.target.value })}
            className="flex-1 md:max-w-72"
          />
          <Select
            aria-label="Status"
            value={status}
            onChange={(event) => setFilters({ status: event.target.value })}
          >
            <option value="">Any status</option>
            {FILTERABLE.map((value) => (
              <option key={value} value={value}>
                {STATUSES[value].label}
              </option>
            ))}
          </Select>
        </search>
        <Rows list={list} label="Requests" empty={empty}>
          {(request) => (
            <RequestRow
              key={request.id}
              request={request}
              at={request.submittedAt}
              badge={<StatusBadge status={request.status} />}
            />
          )}
        </Rows>
      </div>
    </Page>
  );
}

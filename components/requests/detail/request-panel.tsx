"use client";

import { Workflow } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import type { RequestView } from "@/lib/expenses/queries/view-schema";
import { t } from "@/lib/language";
import { toMinor } from "@/lib/money/amount";
import { useApi, useMe } from "../../data/api";
import { BankDetailsNotice } from "../../payouts/bank-details-notice";
import { ReceiptsBeside } from "../../receipts/receipts-beside";
import { Avatar } from "../../ui/avatar";
import { ButtonLink } from "../../ui/button";
import { Section } from "../../ui/page";
import { rich } from "../../ui/rich";
import { Pending } from "../../ui/rows";
import { Moment } from "../../ui/values";
import { Findings } from "../findings";
import { LinesTable } from "../lines-table";
import { RouteSteps } from "../route-steps";
import { nameOf, StatusBadge } from "../status";
import { Total } from "../total";
import { Actions } from "./actions";
import { AddReceipt } from "./add-receipt";
import { BudgetImpacts } from "./budget-impacts";
import { ClaimsAgainst } from "./claims-against";
import { CommentBox } from "./comment-box";
import { EditLines } from "./edit-lines";
import { Habits } from "./habits";
import { Highlights } from "./highlights";
import { History } from "./history";
import { Standing } from "./standing";
import { useAnnounce } from "./use-announce";

// Few cards need it, and only finance sees it.
const MissingRates = dynamic(() =>
  import("../../rates/missing-rates").then(({ MissingRates }) => MissingRates),
);

const Recode = dynamic(() => import("./recode").then(({ Recode }) => Recode));

interface RequestPanelProps {
  id: string;
  heading: "h1" | "h2";
  proposed?: "approve" | "reject";
  keysOff?: boolean;
  onApprove?(request: RequestView): void;
  /** The viewer has answered, and the server has agreed. */
  onAnswered?(request: RequestView): void;
  onUndone?(requestId: string): void;
}

/** One request: what it is, where it stands, what the viewer can do, and its history. */
export function RequestPanel({
  id,
  heading: Heading,
  onAnswered,
  onUndone,
  ...actions
}: RequestPanelProps): ReactNode {
  const { data: request, error } = useApi("/requests/{id}", { id });
  // Frozen, so that the edit answers the version that it was begun on.
  const [editing, setEditing] = useState<RequestView | null>(null);
  const announcer = useAnnounce(onUndone);
  const { email } = useMe();
  if (!request) return <Pending error={error} />;

  const answered = (verb: string, result: RequestView): void => {
    setEditing(null);
    announcer.answered(verb, result);
    onAnswered?.(result);
  };
  const requester = nameOf(request, request.requester);
  const isOwedToMe =
    request.requester === email &&
    request.kind === "claim" &&
    request.status === "approved" &&
    !request.payoutId &&
    toMinor(request.reimbursable) > 0;
  return (
    <article aria-label={request.title} className="@container flex items-start gap-6">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-6">
        <header className="grid gap-2">
          <p className="flex items-center gap-2 text-soft">
            <span className="figure">#{request.number}</span>
            {request.kind === "pre_approval" && <span>· {t("Pre-approval")}</span>}
            <StatusBadge status={request.status} />
          </p>
          <div className="flex flex-wrap items-baseline justify-between gap-x-6 gap-y-1">
            <Heading className="font-semibold text-xl tracking-tight">{request.title}</Heading>
            <Total of={request} className="font-semibold text-2xl tracking-tight" />
          </div>
          <p className="flex items-center gap-2 text-soft">
            <Avatar small name={requester} />
            <span>
              <span className="font-medium text-ink">{requester}</span> ·{" "}
              <Moment at={request.submittedAt} withTime />
            </span>
          </p>
        </header>

        <div className="grid grid-cols-1 gap-2">
          <Highlights request={request} />
          <Findings findings={request.findings} />
          <Standing request={request}>
            {request.allowed.includes("set_rate") && <MissingRates missingRates={request.missingRates} />}
            <Actions
              request={request}
              hidden={editing !== null}
              {...actions}
              onEdit={() => setEditing(request)}
              onAnswered={answered}
            />
          </Standing>
          {isOwedToMe && <BankDetailsNotice />}
        </div>

        {editing ? (
          <EditLines request={editing} onCancel={() => setEditing(null)} onAnswered={answered} />
        ) : (
          <LinesTable
            lines={request.lines}
            total={request.missingRates.length > 0 ? null : request.total}
            repaid={request.kind === "claim" ? request.reimbursable : undefined}
            actionFor={(line) =>
              request.allowed.includes("recode") ? (
                <Recode request={request} line={line} />
              ) : (
                request.allowed.includes("add_receipt") &&
                !line.allowance && <AddReceipt requestId={id} line={line} />
              )
            }
          />
        )}
        <ClaimsAgainst claims={request.claims} />
        <Habits request={request} />
        <BudgetImpacts budgets={request.budgets} />
        {request.route.steps.length > 0 && (
          <Section title={t("Approvers")}>
            <RouteSteps
              steps={request.route.steps}
              now={
                request.waitingSince &&
                rich("since {when}", { when: <Moment at={request.waitingSince} withTime /> })
              }
            />
          </Section>
        )}
        <Section
          title={t("History")}
          action={
            <ButtonLink href={`/requests/${id}/workflow`} icon={Workflow}>
              {t("Workflow")}
            </ButtonLink>
          }
        >
          <History requestId={id} />
          {request.allowed.includes("comment") && <CommentBox requestId={id} />}
        </Section>
      </div>
      <ReceiptsBeside lines={request.lines} receipts={request.receipts} />
    </article>
  );
}

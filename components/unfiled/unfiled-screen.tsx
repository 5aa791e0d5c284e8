"use client";

import { CircleCheck, CreditCard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MAX_LINES } from "@/lib/expenses/model/limits";
import { KEPT_DAYS } from "@/lib/expenses/model/retention";
import { t } from "@/lib/language";
import { useCompany, useList, useMe } from "../data/api";
import { SnapStatus } from "../offline/snap-status";
import { snap } from "../offline/snapped-receipts";
import { ReceiptDrop } from "../requests/form/receipt-drop";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Page, Section } from "../ui/page";
import { Rows } from "../ui/rows";
import { Segmented } from "../ui/segmented";
import { useSelection } from "../ui/selection";
import { Drafts } from "./drafts";
import { SharedFiles } from "./shared-files";
import { UnfiledActions } from "./unfiled-actions";
import { UnfiledRow } from "./unfiled-row";

export function UnfiledScreen(): ReactNode {
  const { email } = useMe();
  const { receiptsAddress: address } = useCompany();
  const [view, setView] = useState<"unfiled" | "removed">("unfiled");
  const removed = view === "removed";
  const list = useList("/unfiled", { limit: 100, removed: removed || "" });
  const selection = useSelection(list.items, MAX_LINES);
  const keep = (files: File[]): Promise<void> => snap(email, files);

  return (
    <Page
      title={t("Unfiled")}
      description={t("Receipts and card transactions that are in no request yet. Tick some to start one.")}
      action={
        <ButtonLink href="/unfiled/import" icon={CreditCard}>
          {t("Import a statement")}
        </ButtonLink>
      }
    >
      <div className="grid grid-cols-1 gap-2">
        <ReceiptDrop
          onFiles={keep}
          alwaysHints={Boolean(address)}
          hint={
            address
              ? t("Or forward them to {address} from your work email.", { address })
              : t("Each is matched to its card transaction, if it has one.")
          }
        />
        <SharedFiles />
        <SnapStatus />
      </div>
      <Drafts />
      <Section
        title={t("Expenses")}
        description={
          removed
            ? t("A removed receipt is deleted for good after {days} days, unless it has been on a request.", {
                days: KEPT_DAYS,
              })
            : undefined
        }
        action={
          <Segmented
            tabs
            label={t("Which to show")}
            options={{ unfiled: t("To file"), removed: t("Removed") }}
            value={view}
            onChange={setView}
          />
        }
      >
        <UnfiledActions selection={selection} removed={removed} />
        <Rows
          list={list}
          label={t("Unfiled")}
          empty={
            removed ? (
              t("You have removed nothing.")
            ) : (
              <EmptyState icon={CircleCheck} title={t("Everything is filed")}>
                {t(
                  "Receipts that you snap and your card transactions wait here until they are in a request.",
                )}
              </EmptyState>
            )
          }
        >
          {(item) => <UnfiledRow key={item.id} item={item} selection={selection} />}
        </Rows>
        {/* Room for the buttons that a phone shows over the end of the list. */}
        {selection.items.length > 0 && <div className="h-28 md:hidden" />}
      </Section>
    </Page>
  );
}

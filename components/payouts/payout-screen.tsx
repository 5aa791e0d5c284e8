"use client";

import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cancelPayoutAction } from "@/app/(dashboard)/payouts/actions";
import { t } from "@/lib/language";
import { isFinance } from "@/lib/org/company/permissions";
import { useApi, useList, useMe } from "../data/api";
import { Button } from "../ui/button";
import { Checkbox } from "../ui/field";
import { FieldError } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { InputField } from "../ui/labelled-fields";
import { Notice } from "../ui/notice";
import { BackLink, Page } from "../ui/page";
import { rich } from "../ui/rich";
import { Pending, Rows } from "../ui/rows";
import { Amount, Day, Moment } from "../ui/values";
import { DownloadPayout, describeBankChanges } from "./download-payout";
import { MarkPaidDialog } from "./mark-paid-dialog";
import { PaymentRow } from "./payment-row";
import { PayoutStatus } from "./payout-status";
import { UnmarkPaidDialog } from "./unmark-paid-dialog";

export function PayoutScreen({ id }: { id: string }): ReactNode {
  const { data: payout, error } = useApi("/payouts/{id}", { id });
  const payments = useList("/payouts/{id}/payments", { id });
  const pays = isFinance(useMe());
  const [open, setOpen] = useState<"paid" | "unpaid" | "cancel" | null>(null);
  const onClose = (): void => setOpen(null);
  if (!payout) return <Pending error={error} />;
  const { number, status, downloadedAt, closedAt, bankChangedFor } = payout;

  return (
    <Page
      narrow
      title={t("Payout {number}", { number })}
      back={<BackLink href="/payouts" label={t("Payouts")} />}
      action={<Amount money={payout.total} className="font-semibold text-2xl tracking-tight" />}
      description={
        <>
          <PayoutStatus {...payout} />{" "}
          {rich(
            "{count, plural, one {# request} other {# requests}}, to pay on {day}. Made by {createdBy}.",
            { count: payout.requestCount, day: <Day date={payout.payOn} />, createdBy: payout.createdBy },
          )}
        </>
      }
    >
      <section aria-label={t("Status")} className="grid gap-3.5 rounded-xl border bg-canvas p-4">
        <p aria-live="polite" className="font-semibold text-[15px]">
          {closedAt ? (
            <>
              {status === "paid"
                ? t("Marked paid by {name}", { name: payout.closedBy ?? "" })
                : t("Cancelled by {name}", { name: payout.closedBy ?? "" })}
              , <Moment at={closedAt} withTime />
            </>
          ) : downloadedAt ? (
            t("Mark it paid once the bank has executed the file.")
          ) : (
            t("Download the file, and give it to the bank.")
          )}
        </p>
        {bankChangedFor.length > 0 && <Notice tone="warn">{describeBankChanges(bankChangedFor)}</Notice>}
        {pays && status !== "cancelled" && (
          <div className="flex flex-wrap gap-2">
            <DownloadPayout payout={payout} />
            {status === "paid" && payout.returnCount + payout.correctionCount === 0 && (
              <Button className="sm:ml-auto" onClick={() => setOpen("unpaid")}>
                {t("Undo mark as paid")}
              </Button>
            )}
            {status === "open" && (
              <>
                <Button
                  icon={Check}
                  variant={downloadedAt ? "primary" : "secondary"}
                  onClick={() => setOpen("paid")}
                >
                  {t("Mark paid")}
                </Button>
                <Button className="sm:ml-auto" onClick={() => setOpen("cancel")}>
                  {t("Cancel payout")}
                </Button>
              </>
            )}
          </div>
        )}
      </section>
      <Rows list={payments} label={t("Payments")}>
        {(payment) => <PaymentRow key={payment.id} payment={payment} editable={pays && status === "paid"} />}
      </Rows>
      {open === "paid" && <MarkPaidDialog payout={payout} onClose={onClose} />}
      {open === "unpaid" && <UnmarkPaidDialog payout={payout} onClose={onClose} />}
      {open === "cancel" && (
        <FormDialog
          danger
          title={t("Cancel payout {number}", { number })}
          description={t("Its requests can then go in another payout.")}
          confirm={t("Cancel the payout")}
          submit={({ reason }, data) =>
            cancelPayoutAction(id, { reason, notExecuted: data.has("notExecuted") })
          }
          onClose={onClose}
        >
          {downloadedAt && (
            <Checkbox
              name="notExecuted"
              label={t("The bank did not execute this file, and will not")}
              hint={t("This is recorded under your name.")}
            />
          )}
          <FieldError name="notExecuted" />
          <InputField name="reason" label={t("Reason (optional)")} autoComplete="off" />
        </FormDialog>
      )}
    </Page>
  );
}

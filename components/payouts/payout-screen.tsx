"use client";

import { Check, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cancelPayoutAction, markPayoutPaidAction } from "@/app/(dashboard)/payouts/actions";
import { isFinance } from "@/lib/company/permissions";
import type { PaymentView, PayoutView } from "@/lib/payouts/schema";
import { useApi, useList, useMe } from "../data/api";
import { Button, DownloadLink } from "../ui/button";
import { Checkbox, Field, Input } from "../ui/field";
import { FieldError } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { BackLink, Page } from "../ui/page";
import { Pending, Rows } from "../ui/rows";
import { Amount, counted, Day, Moment } from "../ui/values";
import { PaymentRow } from "./payment-row";
import { PayoutStatus } from "./payout-status";

export function PayoutScreen({ id }: { id: string }): ReactNode {
  const { data: payout, error } = useApi<PayoutView>(`/payouts/${id}`);
  const payments = useList<PaymentView>(`/payouts/${id}/payments`);
  const pays = isFinance(useMe());
  const [open, setOpen] = useState<"paid" | "cancel" | null>(null);
  const onClose = (): void => setOpen(null);
  if (!payout) return <Pending error={error} />;
  const { number, status, downloadedAt, closedAt } = payout;
  return (
    <Page
      narrow
      title={`Payout ${number}`}
      back={<BackLink href="/payouts" label="Payouts" />}
      action={<Amount money={payout.total} className="font-semibold text-2xl tracking-tight" />}
      description={
        <>
          <PayoutStatus {...payout} /> {counted(payout.requestCount, "request")}, to pay on{" "}
          <Day date={payout.payOn} />. Made by {payout.createdBy}.
        </>
      }
    >
      <section aria-label="Status" className="grid gap-3.5 rounded-xl border bg-canvas p-4">
        <p aria-live="polite" className="font-semibold text-[15px]">
          {closedAt ? (
            <>
              {status === "paid" ? "Marked paid" : "Cancelled"} by {payout.closedBy},{" "}
              <Moment at={closedAt} withTime />
            </>
          ) : downloadedAt ? (
            "Mark it paid once the bank has executed the file."
          ) : (
            "Download the file, and give it to the bank."
          )}
        </p>
        {pays && status !== "cancelled" && (
          <div className="flex flex-wrap gap-2">
            <DownloadLink
              href={`/api/v1/payouts/${id}/file`}
              icon={Download}
              variant={downloadedAt || closedAt ? "secondary" : "primary"}
            >
              Download {payout.format.toUpperCase()} {downloadedAt && "again"}
            </DownloadLink>
            {status === "open" && (
              <>
                <Button
                  icon={Check}
                  variant={downloadedAt ? "primary" : "secondary"}
                  onClick={() => setOpen("paid")}
                >
                  Mark paid
                </Button>
                <Button variant="quiet" className="sm:ml-auto" onClick={() => setOpen("cancel")}>
                  Cancel payout
                </Button>
              </>
            )}
          </div>
        )}
      </section>
      <Rows list={payments} label="Payments" empty={null}>
        {(payment) => (
          <PaymentRow key={payment.id} payment={payment} adjustable={pays && status === "paid"} />
        )}
      </Rows>
      {open === "paid" && (
        <FormDialog
          title={`Mark payout ${number} paid`}
          description="Everyone in it is told, and it is booked. This cannot be undone."
          confirm="It is paid"
          submit={() => markPayoutPaidAction(id)}
          onClose={onClose}
        />
      )}
      {open === "cancel" && (
        <FormDialog
          danger
          title={`Cancel payout ${number}`}
          description="Its requests can then go in another payout."
          confirm="Cancel the payout"
          submit={({ reason }, data) =>
            cancelPayoutAction(id, { reason, notExecuted: data.has("notExecuted") })
          }
          onClose={onClose}
        >
          {downloadedAt && (
            <Checkbox
              name="notExecuted"
              label="The bank did not execute this file, and will not"
              hint="This is recorded under your name."
            />
          )}
          <FieldError name="notExecuted" />
          <Field name="reason" label="Reason (optional)">
            <Input autoComplete="off" />
          </Field>
        </FormDialog>
      )}
    </Page>
  );
}

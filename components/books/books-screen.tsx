"use client";

import { type ReactNode, useState } from "react";
import { createBatchAction, setLedgerAccountsAction } from "@/app/(dashboard)/books/actions";
import { LEDGER_NAMES } from "@/lib/books/ledger";
import type { BatchView, Books, LedgerAccounts } from "@/lib/books/schema";
import { isFinance } from "@/lib/company/permissions";
import { useApi, useList, useMe, useToday } from "../data/api";
import { Button } from "../ui/button";
import { ExportLinks } from "../ui/export-links";
import { Field, Input } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Page, Section } from "../ui/page";
import { Rows } from "../ui/rows";
import { Amount, counted, Day } from "../ui/values";
import { Outstanding } from "./outstanding";

export function BooksScreen(): ReactNode {
  const books = useApi<Books>("/journal").data;
  const keeps = isFinance(useMe());
  const today = useToday();
  const [open, setOpen] = useState<"batch" | "accounts" | null>(null);
  const onClose = (): void => setOpen(null);
  const waiting = books?.waiting ?? 0;
  return (
    <Page
      narrow
      title="Books"
      action={keeps && <Button onClick={() => setOpen("accounts")}>Account codes</Button>}
    >
      <Section
        title="Journal"
        description={`${counted(waiting, "entry is", "entries are")} in no batch yet. A batch never changes.`}
        action={
          keeps && (
            <Button variant="primary" disabled={waiting === 0} onClick={() => setOpen("batch")}>
              New batch
            </Button>
          )
        }
      >
        <Rows
          list={useList<BatchView>("/journal/batches")}
          label="Batches"
          empty={<p className="px-4 py-3 text-soft">No batches yet.</p>}
        >
          {({ number, through, entryCount, total, createdBy }) => (
            <li key={number} className="flex flex-wrap items-center justify-between gap-x-3 py-2.5 pr-2 pl-4">
              <div>
                <p className="font-medium">
                  Batch {number}, through <Day date={through} />
                </p>
                <p className="text-[13px] text-soft">
                  {counted(entryCount, "entry", "entries")} · <Amount money={total} /> · {createdBy}
                </p>
              </div>
              <ExportLinks path={`/journal/batches/${number}/file`} of={`batch ${number}`} />
            </li>
          )}
        </Rows>
      </Section>
      <Outstanding />
      {open === "batch" && (
        <FormDialog
          title="New journal batch"
          description="It takes every entry up to that day that is in no batch. Later changes become new entries."
          confirm="Close the batch"
          submit={(values) => createBatchAction(values)}
          onClose={onClose}
        >
          <Field name="through" label="Through">
            <Input type="date" max={today} defaultValue={today} />
          </Field>
        </FormDialog>
      )}
      {open === "accounts" && (
        <FormDialog
          title="Account codes"
          description="For new batches. Admins give each category its own, in Settings."
          confirm="Save"
          submit={(values) => setLedgerAccountsAction(values)}
          onClose={onClose}
        >
          <div className="grid grid-cols-2 gap-4">
            {Object.entries(LEDGER_NAMES).map(([name, label]) => (
              <Field key={name} name={name} label={label}>
                <Input autoComplete="off" defaultValue={books?.accounts[name as keyof LedgerAccounts]} />
              </Field>
            ))}
          </div>
        </FormDialog>
      )}
    </Page>
  );
}

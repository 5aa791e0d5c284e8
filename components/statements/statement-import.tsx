"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { invalidField } from "@/lib/platform/problem";
import type { Imported, StatementSummary } from "@/lib/statements/schema";
import { useCommand } from "../data/use-command";
import { FileChoice, SkippedRows } from "../spreadsheets/import-parts";
import { useTableFile } from "../spreadsheets/use-table-file";
import { Button } from "../ui/button";
import { Field, Select } from "../ui/field";
import { Form } from "../ui/form";
import { LongList } from "../ui/long-list";
import { BackLink, Page } from "../ui/page";
import { Amount, counted, Day } from "../ui/values";
import { StatementOptionFields } from "./statement-options";

function Sample({ rows, count, totals }: StatementSummary): ReactNode {
  return (
    <section aria-label="Preview" className="grid grid-cols-1 gap-2">
      <h2 className="flex flex-wrap gap-x-3 font-semibold">
        <span className="mr-auto">
          {counted(count, "row")}{" "}
          {count > rows.length && (
            <span className="font-normal text-soft">· the first {rows.length} are shown</span>
          )}
        </span>
        {totals.map((total) => (
          <Amount key={total.currency} money={total} />
        ))}
      </h2>
      <LongList items={rows} label="Rows">
        {(row) => (
          <li key={row.row} className="flex gap-3 px-4 py-2">
            <span className="w-24 shrink-0 text-soft">
              <Day date={row.date} />
            </span>
            <span className="mr-auto truncate">{row.merchant}</span> <Amount money={row} />
          </li>
        )}
      </LongList>
    </section>
  );
}

export function StatementImport(): ReactNode {
  const table = useTableFile<StatementSummary>("/statements/summary");
  const command = useCommand();
  const router = useRouter();
  const { preview } = table;
  const ready = preview !== null && preview.count > 0 && !table.reading && !table.failure;

  function done({ added, alreadyThere, receiptsMatched }: Imported): void {
    const notes = [
      alreadyThere > 0 && `${counted(alreadyThere, "line")} had been imported before.`,
      receiptsMatched > 0 && `${counted(receiptsMatched, "receipt")} matched.`,
    ];
    toast.success(`Added ${counted(added, "line")}`, { description: notes.filter(Boolean).join(" ") });
    router.push("/statements");
  }
  return (
    <Page narrow title="Import a statement" back={<BackLink href="/statements" label="Card lines" />}>
      <Form
        stickyFooter
        failure={table.failure ?? command.failure}
        onSubmit={({ paidBy }) =>
          command.run(async () => {
            if (!paidBy) throw invalidField("paidBy", "Say whose card it is.");
            return { ok: true, value: await table.send<Imported>("/statements", { paidBy }) };
          }, done)
        }
        footer={
          preview && (
            <Button type="submit" variant="primary" disabled={!ready} busy={command.pending}>
              Import {ready && counted(preview.count, "row")}
            </Button>
          )
        }
      >
        <FileChoice {...table} hint="CSV, XLSX or OFX, up to 50,000 rows or 20 MB." />
        {preview && (
          <>
            <Field name="paidBy" label="Whose card is it?" className="sm:max-w-sm">
              <Select key={table.file?.name}>
                <option value="">Choose…</option>
                <option value="employee">My own: I am repaid what I claim</option>
                <option value="company">The company's: nothing is repaid</option>
              </Select>
            </Field>
            <StatementOptionFields
              headers={preview.headers}
              options={table.options}
              asked={preview.questions.map(({ option }) => option)}
              onChange={table.correct}
            />
            {preview.count > 0 && <Sample {...preview} />}
            <SkippedRows skipped={preview.skipped} />
          </>
        )}
      </Form>
    </Page>
  );
}

"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Imported, StatementSummary } from "@/lib/expenses/cards/schema";
import { t } from "@/lib/language";
import { invalidField } from "@/lib/platform/problem";
import { useCommand } from "../data/use-command";
import { FileChoice, SkippedRows } from "../spreadsheets/import-parts";
import { useTableFile } from "../spreadsheets/use-table-file";
import { Button } from "../ui/button";
import { Form } from "../ui/form";
import { InputField, SelectField } from "../ui/labelled-fields";
import { LongList } from "../ui/long-list";
import { BackLink, Page } from "../ui/page";
import { Amount, Day } from "../ui/values";
import { EarlierImports } from "./earlier-imports";
import { ReadingNotes } from "./reading-notes";
import { StatementOptionFields } from "./statement-options";

function Sample({ rows, count, totals }: StatementSummary): ReactNode {
  return (
    <section aria-label={t("Preview")} className="grid grid-cols-1 gap-2">
      <h2 className="flex flex-wrap gap-x-3 font-semibold">
        <span className="mr-auto">
          {t("{count, plural, one {# row} other {# rows}}", { count })}{" "}
          {count > rows.length && (
            <span className="font-normal text-soft">
              {t("· the first {count} are shown", { count: rows.length })}
            </span>
          )}
        </span>
        {totals.map((total) => (
          <Amount key={total.currency} money={total} />
        ))}
      </h2>
      <LongList items={rows} label={t("Rows")}>
        {(row) => (
          <li key={row.row} className="flex gap-3 px-4 py-2">
            <span className="w-24 shrink-0 text-soft">
              <Day date={row.date} />
            </span>
            <span className="mr-auto truncate">{row.merchant}</span>{" "}
            {row.fee && (
              <span className="shrink-0 text-soft max-sm:hidden">
                {t("Includes a fee of")} <Amount money={{ amount: row.fee, currency: row.currency }} />
              </span>
            )}
            {row.card && <span className="shrink-0 text-soft max-sm:hidden">•• {row.card}</span>}
            <Amount money={row} className="min-w-20 text-right" />
          </li>
        )}
      </LongList>
    </section>
  );
}

/** Imports a person's own statement or, with `isCompanys`, finance's statement of all the company's cards. */
export function StatementImport({ isCompanys = false }: { isCompanys?: boolean }): ReactNode {
  const table = useTableFile("/statements/summary");
  const command = useCommand();
  const router = useRouter();
  const { preview } = table;
  const ready = preview !== null && preview.count > 0 && !table.reading && !table.failure;

  function done({ id, added, alreadyThere, receiptsMatched }: Imported): void {
    const notes = [
      alreadyThere > 0 &&
        t("{count, plural, one {# transaction} other {# transactions}} had been imported before.", {
          count: alreadyThere,
        }),
      receiptsMatched > 0 &&
        t("{count, plural, one {# receipt} other {# receipts}} matched.", { count: receiptsMatched }),
    ];
    toast.success(t("Added {count, plural, one {# transaction} other {# transactions}}", { count: added }), {
      description: notes.filter(Boolean).join(" "),
    });
    router.push(isCompanys ? `/cards/statements/${id}` : "/unfiled");
  }
  return (
    <Page
      narrow
      title={t("Import a statement")}
      back={
        isCompanys ? (
          <BackLink href="/cards" label={t("Company cards")} />
        ) : (
          <BackLink href="/unfiled" label={t("Unfiled")} />
        )
      }
      description={
        isCompanys
          ? t("One file for all of the company's cards. Each transaction goes to its card's holder.")
          : t("For a card of your own. Only you see its transactions, until you put them in a request.")
      }
    >
      <Form
        stickyFooter
        failure={table.failure ?? command.failure}
        onSubmit={({ paidBy, card = "" }) =>
          command.run(async () => {
            if (isCompanys) return { ok: true, value: await table.send("/cards/statements") };
            if (!paidBy) throw invalidField("paidBy", t("Say whose card it is."));
            return {
              ok: true,
              value: await table.send("/statements", { paidBy, card: card.trim() }),
            };
          }, done)
        }
        footer={
          preview && (
            <Button type="submit" variant="primary" disabled={!ready} busy={command.pending}>
              {t("Import")}{" "}
              {ready && t("{count, plural, one {# row} other {# rows}}", { count: preview.count })}
            </Button>
          )
        }
      >
        <FileChoice {...table} hint={t("CSV, XLSX, OFX, CAMT.053 or MT940, up to 50,000 rows or 20 MB.")} />
        {preview && (
          <>
            <div className="grid gap-4 sm:grid-cols-2" hidden={isCompanys}>
              <SelectField name="paidBy" label={t("Whose card is it?")} key={table.file?.name}>
                <option value="">{t("Choose…")}</option>
                <option value="employee">{t("My own: I am reimbursed for what I claim")}</option>
                <option value="company">{t("The company's: nothing is reimbursed")}</option>
              </SelectField>
              {!preview.rows.some(({ card }) => card) && (
                <InputField
                  name="card"
                  label={t("Last four digits (optional)")}
                  hint={t("They tell your cards apart, if you use more than one.")}
                  key={table.file?.name}
                  inputMode="numeric"
                  autoComplete="off"
                  maxLength={4}
                />
              )}
            </div>
            <StatementOptionFields
              headers={preview.headers}
              hasCards={isCompanys}
              failed={
                preview.count === 0 || Boolean(table.failure) || (isCompanys && Boolean(command.failure))
              }
              options={table.options}
              asked={preview.questions.map(({ option }) => option)}
              onChange={table.correct}
            />
            <ReadingNotes {...preview} onForget={() => table.correct({ forget: true })} />
            {preview.count > 0 && <Sample {...preview} />}
            <SkippedRows skipped={preview.skipped} />
          </>
        )}
      </Form>
      {!isCompanys && <EarlierImports />}
    </Page>
  );
}

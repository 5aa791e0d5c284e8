"use client";

import { type ReactNode, useState } from "react";
import { t } from "@/lib/language";
import { isAdmin, isFinance } from "@/lib/org/company/permissions";
import { Debtors } from "../balances/debtors";
import { useApi, useList, useMe } from "../data/api";
import { Button, ButtonLink } from "../ui/button";
import { Page, Section } from "../ui/page";
import { rich } from "../ui/rich";
import { Rows } from "../ui/rows";
import { Amount, Day } from "../ui/values";
import { AccountsDialog } from "./accounts-dialog";
import { BatchExports } from "./batch-exports";
import { ExportSettingsDialog } from "./export-settings-dialog";
import { Outstanding } from "./outstanding";
import { TaxCodes } from "./tax-codes";

export function BooksScreen(): ReactNode {
  const { waiting: count = 0, closedThrough } = useApi("/journal").data ?? {};
  const me = useMe();
  const [open, setOpen] = useState<"accounts" | "exports" | null>(null);
  const onClose = (): void => setOpen(null);

  return (
    <Page
      narrow
      title={t("Accounting")}
      description={
        closedThrough
          ? t("Closed through {day}, with {count, plural, one {# entry} other {# entries}} since.", {
              day: { day: closedThrough },
              count,
            })
          : t("Nothing is closed yet. There {count, plural, one {is # entry} other {are # entries}}.", {
              count,
            })
      }
      action={
        <ButtonLink href="/books/close" variant={isFinance(me) ? "primary" : "secondary"}>
          {isFinance(me) ? t("Close the month") : t("See what is open")}
        </ButtonLink>
      }
    >
      <Section title={t("Closed periods")} description={t("Their figures and files never change.")}>
        <Rows list={useList("/journal/batches")} label={t("Closed periods")} empty={t("None yet.")}>
          {({ number, through, entryCount, expenses, createdBy }) => (
            <li key={number} className="flex items-center justify-between gap-x-3 px-4 py-2.5">
              <div>
                <p className="font-medium">
                  {rich("{amount} of expenses, through {day}", {
                    amount: <Amount money={expenses} />,
                    day: <Day date={through} />,
                  })}
                </p>
                <p className="text-[13px] text-soft">
                  {t("Period {number}", { number })} ·{" "}
                  {t("{count, plural, one {# entry} other {# entries}}", { count: entryCount })} · {createdBy}
                </p>
              </div>
              <BatchExports number={number} />
            </li>
          )}
        </Rows>
        {isFinance(me) && (
          <div className="mt-3 flex flex-wrap gap-2">
            <Button onClick={() => setOpen("accounts")}>{t("Account codes")}</Button>
            <Button onClick={() => setOpen("exports")}>{t("Export settings")}</Button>
          </div>
        )}
      </Section>
      <Outstanding />
      <Debtors />
      {(isFinance(me) || isAdmin(me)) && <TaxCodes />}
      {open === "accounts" && <AccountsDialog onClose={onClose} />}
      {open === "exports" && <ExportSettingsDialog onClose={onClose} />}
    </Page>
  );
}

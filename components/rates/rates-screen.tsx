"use client";

import { ArrowLeftRight, Plus, Upload } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { setRateAction } from "@/app/(dashboard)/rates/actions";
import { isFinance } from "@/lib/company/permissions";
import { currentLocale, t } from "@/lib/language/translate";
import { listCurrencies } from "@/lib/money/currencies";
import { formatDecimal } from "@/lib/money/format-money";
import type { RatesSaved, RateView } from "@/lib/rates/schema";
import { useCompany, useList, useMe } from "../data/api";
import { upload } from "../data/upload";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { AmountInput, Checkbox, Field, Input, Options, Select } from "../ui/field";
import { FileButton } from "../ui/file-button";
import { FormDialog } from "../ui/form-dialog";
import { Notice } from "../ui/notice";
import { Page } from "../ui/page";
import { withAmounts } from "../ui/read-amounts";
import { Rows } from "../ui/rows";
import { Day } from "../ui/values";

const CURRENCIES = listCurrencies().map(({ code }) => code);

function announce({ saved, resumed }: RatesSaved): void {
  toast.success(
    resumed > 0
      ? t(
          "Saved {count, plural, one {# rate} other {# rates}}, and {resumed, plural, one {# waiting request} other {# waiting requests}} moved on",
          { count: saved, resumed },
        )
      : t("Saved {count, plural, one {# rate} other {# rates}}", { count: saved }),
  );
}

function RateDialog({ onClose }: { onClose(): void }): ReactNode {
  const locale = currentLocale();
  const { currency } = useCompany();
  return (
    <FormDialog
      title={t("Set a rate")}
      description={t("Lines that were already converted keep their rate.")}
      confirm={t("Set rate")}
      submit={(values, data) =>
        setRateAction(
          withAmounts(locale, null, (_, readNumber) => ({
            currency: values.currency,
            date: data.has("wholeMonth") ? values.date?.slice(0, 7) : values.date,
            rate: readNumber("rate", values.rate),
          })),
        )
      }
      onDone={(saved) => {
        announce(saved);
        onClose();
      }}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        <Field name="currency" label={t("One unit of")}>
          <Select>
            <Options values={CURRENCIES.filter((code) => code !== currency)} none={t("Choose…")} />
          </Select>
        </Field>
        <Field name="rate" label={t("Is worth")}>
          <AmountInput currency={currency} />
        </Field>
      </div>
      <Field name="date" label={t("On")}>
        <Input type="date" />
      </Field>
      <Checkbox name="wholeMonth" label={t("Use it for the whole month")} />
    </FormDialog>
  );
}

export function RatesScreen(): ReactNode {
  const locale = currentLocale();
  const company = useCompany();
  const command = useCommand();
  const [currency, setCurrency] = useQueryState("currency", { defaultValue: "", history: "push" });
  const [setting, setSetting] = useState(false);
  const list = useList<RateView>(`/rates?currency=${encodeURIComponent(currency)}`, {
    keepWhileLoading: true,
  });
  return (
    <Page
      title={t("Exchange rates")}
      description={t(
        "A line takes finance's rate for its day, then for its month, then the European Central Bank's. With none, the request waits for finance.",
      )}
    >
      <div className="grid grid-cols-1 gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <Select
            aria-label={t("Currency")}
            value={currency}
            onChange={(event) => setCurrency(event.target.value)}
            className="mr-auto"
          >
            <Options values={CURRENCIES} none={t("All currencies")} />
          </Select>
          {isFinance(useMe()) && (
            <>
              <FileButton
                icon={Upload}
                label={t("Upload an ECB file")}
                busy={command.pending}
                onFiles={([file]) =>
                  command.run(
                    async () => ({ ok: true, value: await upload<RatesSaved>("/rates/ecb", { file }) }),
                    announce,
                  )
                }
              />
              <Button variant="primary" icon={Plus} onClick={() => setSetting(true)}>
                {t("Set a rate")}
              </Button>
            </>
          )}
        </div>
        {command.failure && <Notice tone="bad">{command.failure.detail}</Notice>}
        <Rows
          list={list}
          label={t("Rates")}
          empty={
            <EmptyState icon={ArrowLeftRight} title={t("No rates yet")}>
              {t(
                "Finance can set one, or upload the ECB's file. An admin can turn on a daily fetch in Settings.",
              )}
            </EmptyState>
          }
        >
          {({ date, currency: code, rate, source, setBy }) => (
            <li
              key={date + code + source}
              className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-2.5"
            >
              <span className="figure font-medium" suppressHydrationWarning>
                {`1 ${code} = ${formatDecimal(rate, locale)} ${company.currency}`}
              </span>
              <span className="text-[13px] text-soft">
                <Day date={date} /> · {source === "ecb" ? "ECB" : setBy}
              </span>
            </li>
          )}
        </Rows>
      </div>
      {setting && <RateDialog onClose={() => setSetting(false)} />}
    </Page>
  );
}

"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { updateSettingsAction } from "@/app/(dashboard)/settings/actions";
import type { CompanyView } from "@/lib/company/schema";
import { t } from "@/lib/language/translate";
import { useCommand } from "../data/use-command";
import { Button } from "../ui/button";
import { Checkbox, Field, Input } from "../ui/field";
import { Form } from "../ui/form";
import { Page } from "../ui/page";
import { Allowances, Categories, Departments } from "./company-lists";
import { type Choices, CurrencyField, TimeZoneField } from "./locale-fields";

export function SettingsScreen({
  company,
  currencies,
  timeZones,
}: Choices & { company: CompanyView }): ReactNode {
  const command = useCommand();
  return (
    <Page narrow title={t("Settings")}>
      <div className="panel p-4 md:p-5">
        <Form
          failure={command.failure}
          onSubmit={(values, data) =>
            command.run(
              () =>
                updateSettingsAction({
                  ...values,
                  smallCompany: data.has("smallCompany"),
                  fetchEcbRates: data.has("fetchEcbRates"),
                }),
              () => toast.success(t("Settings saved")),
            )
          }
          footer={
            <Button type="submit" variant="primary" busy={command.pending}>
              {t("Save")}
            </Button>
          }
        >
          <Field name="name" label={t("Company name")}>
            <Input defaultValue={company.name} />
          </Field>
          <div className="grid gap-4 sm:grid-cols-2">
            <CurrencyField
              currencies={currencies}
              defaultValue={company.currency}
              disabled={company.currencyLocked}
            />
            <TimeZoneField timeZones={timeZones} initial={company.timeZone} />
          </div>
          <Checkbox
            name="smallCompany"
            defaultChecked={company.smallCompany}
            label={t("Small company")}
            hint={t(
              "When nobody else can, one person may approve two steps of someone else's request, an approver may pay it, and the only person in finance may pay their own once it is approved. The history says so.",
            )}
          />
          <Checkbox
            name="fetchEcbRates"
            defaultChecked={company.fetchEcbRates}
            label={t("Fetch exchange rates every day")}
            hint={t(
              "The server downloads the European Central Bank's public file. Nothing about the company is sent.",
            )}
          />
        </Form>
      </div>
      <Categories />
      <Allowances />
      <Departments />
    </Page>
  );
}

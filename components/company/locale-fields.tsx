import type { ComponentProps, ReactNode } from "react";
import { t } from "@/lib/language/translate";
import type { Currency } from "@/lib/money/amount";
import { Field, Select } from "../ui/field";

export interface Choices {
  currencies: (Currency & { name: string })[];
  timeZones: string[];
}

export function CurrencyField({
  currencies,
  ...select
}: Pick<Choices, "currencies"> & ComponentProps<"select">): ReactNode {
  return (
    <Field
      name="currency"
      label={t("Currency")}
      hint={select.disabled ? t("Locked since the first request.") : t("It locks at the first request.")}
    >
      <Select {...select}>
        {currencies.map(({ code, name }) => (
          <option key={code} value={code}>
            {code} · {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function TimeZoneField({
  timeZones,
  initial,
}: Pick<Choices, "timeZones"> & { initial: string }): ReactNode {
  return (
    <Field name="timeZone" label={t("Time zone")} hint={t("Days begin and end in it.")}>
      <Select key={initial} defaultValue={initial}>
        {[...new Set([...timeZones, "UTC", initial])].sort().map((zone) => (
          <option key={zone} value={zone}>
            {zone.replaceAll("_", " ")}
          </option>
        ))}
      </Select>
    </Field>
  );
}

import type { ReactNode } from "react";
import { useState } from "react";
import { t } from "@/lib/language";
import { Button } from "../../ui/button";
import { CurrencyOptions } from "../../ui/currency-options";
import { SelectField } from "../../ui/labelled-fields";
import { lacksCurrency } from "./draft-line";
import { isBeingRead } from "./draft-uploads";
import { changeLines } from "./line-list";
import type { Draft } from "./use-draft";

/** Asks once, where several receipts show no currency. */
export function CurrencyForAll({ draft, onChosen }: { draft: Draft; onChosen(): void }): ReactNode {
  const [currency, setCurrency] = useState("");
  const ids = draft.content.lines
    .filter(
      (line) =>
        lacksCurrency(line) &&
        !draft.intakes.some((intake) => intake.lineId === line.id && isBeingRead(intake)),
    )
    .map(({ id }) => id);
  if (ids.length < 2) return null;

  function apply(): void {
    changeLines(draft, (lines) =>
      lines.map((line) => (ids.includes(line.id) ? { ...line, currency } : line)),
    );
    setCurrency("");
    onChosen();
  }

  return (
    <div className="grid grid-cols-[1fr_auto] items-end gap-3 rounded-xl bg-warn-wash p-4">
      <SelectField
        name="currencyForAll"
        label={t("{count} receipts show no currency. Were they all in the same one?", { count: ids.length })}
        value={currency}
        onChange={({ target }) => setCurrency(target.value)}
      >
        <CurrencyOptions none={t("Choose")} />
      </SelectField>
      <Button disabled={!currency} onClick={apply}>
        {t("Use for all")}
      </Button>
    </div>
  );
}

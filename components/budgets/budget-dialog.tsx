import type { ReactNode } from "react";
import { setBudgetAction } from "@/app/(dashboard)/budgets/actions";
import type { BudgetView } from "@/lib/budgets/schema";
import { formatAmount } from "@/lib/money/format-money";
import { useCompany, useCurrency } from "../data/api";
import { useLocale } from "../shell/locale";
import { AmountInput, Field, Options, Select } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { withAmounts } from "../ui/read-amounts";

/** Makes a budget, or changes the amount of the one given. */
export function BudgetDialog({ budget, onClose }: { budget?: BudgetView; onClose(): void }): ReactNode {
  const { departments, categories } = useCompany();
  const locale = useLocale();
  const currency = useCurrency();
  return (
    <FormDialog
      title={budget?.name ?? "New budget"}
      description="The amount applies to each period. What is already spent counts."
      confirm="Save"
      submit={(values) =>
        setBudgetAction(
          withAmounts(locale, currency, (read) => ({
            ...budget,
            ...values,
            amount: read("amount", values.amount),
          })),
        )
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        {!budget && (
          <>
            <Field name="department" label="Department">
              <Select>
                <Options values={departments} none="Any department" />
              </Select>
            </Field>
            <Field name="category" label="Category">
              <Select>
                <Options values={categories} none="Any category" />
              </Select>
            </Field>
            <Field name="period" label="Period">
              <Select defaultValue="quarter">
                <option value="month">Each month</option>
                <option value="quarter">Each quarter</option>
                <option value="year">Each year</option>
              </Select>
            </Field>
          </>
        )}
        <Field name="amount" label="Amount">
          <AmountInput
            currency={currency.code}
            defaultValue={budget && formatAmount(budget.amount, locale)}
          />
        </Field>
      </div>
    </FormDialog>
  );
}

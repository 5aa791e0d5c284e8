import type { ReactNode } from "react";
import * as actions from "@/app/(dashboard)/settings/actions";
import type { Named } from "@/lib/company/directory";
import type { CategoryView } from "@/lib/company/schema";
import { formatAmount, formatDecimal, formatMoney } from "@/lib/money/format-money";
import { useCompany, useCurrency, useList, wholeList } from "../data/api";
import { useLocale } from "../shell/locale";
import { AmountInput, Checkbox, Field, Input, Select } from "../ui/field";
import { withAmounts } from "../ui/read-amounts";
import { ManagedList } from "./managed-list";

function NameField({ of }: { of?: Named }): ReactNode {
  return (
    <Field name="name" label="Name">
      <Input defaultValue={of?.name} autoComplete="off" />
    </Field>
  );
}

export function Categories(): ReactNode {
  const locale = useLocale();
  const currency = useCurrency();
  return (
    <ManagedList
      title="Categories"
      description="A line above its category's cap is flagged."
      noun="category"
      list={useList<CategoryView>("/categories")}
      describe={({ accountCode, cap, archived }) =>
        [
          accountCode && `Account ${accountCode}`,
          cap && `cap ${formatMoney(cap, locale)}`,
          archived && "archived",
        ]
          .filter(Boolean)
          .join(" · ")
      }
      fields={(category) => (
        <>
          <NameField of={category} />
          <div className="grid grid-cols-2 gap-4">
            <Field name="accountCode" label="Account code">
              <Input defaultValue={category?.accountCode ?? ""} autoComplete="off" />
            </Field>
            <Field name="cap" label="Cap for a line">
              <AmountInput
                currency={currency.code}
                defaultValue={category?.cap ? formatAmount(category.cap, locale) : ""}
              />
            </Field>
          </div>
          {category && (
            <Checkbox
              name="archived"
              defaultChecked={category.archived}
              label="Archived"
              hint="Old lines keep it, and new ones cannot have it."
            />
          )}
        </>
      )}
      save={(id, values, data) =>
        actions.saveCategoryAction(
          id,
          withAmounts(locale, currency, (read) => ({
            ...values,
            cap: values.cap?.trim() ? read("cap", values.cap) : null,
            archived: data.has("archived"),
          })),
        )
      }
    />
  );
}

export function Allowances(): ReactNode {
  const locale = useLocale();
  const { currency, allowances } = useCompany();
  return (
    <ManagedList
      title="Mileage and per diem"
      description="People enter a distance or days, and the amount is worked out."
      noun="rate"
      list={wholeList(allowances)}
      describe={({ rate, unit }) => `${formatDecimal(rate, locale, currency)} a ${unit}`}
      fields={(allowance) => (
        <>
          <NameField of={allowance} />
          <div className="grid grid-cols-2 gap-4">
            <Field name="rate" label="Pays">
              <AmountInput
                currency={currency}
                defaultValue={allowance && formatDecimal(allowance.rate, locale)}
              />
            </Field>
            <Field name="unit" label="For each">
              <Select defaultValue={allowance?.unit}>
                <option value="mile">Mile</option>
                <option value="km">Kilometre</option>
                <option value="day">Day</option>
              </Select>
            </Field>
          </div>
        </>
      )}
      save={(id, values) =>
        actions.saveAllowanceAction(
          id,
          withAmounts(locale, null, (_, readNumber) => ({
            ...values,
            rate: readNumber("rate", values.rate),
          })),
        )
      }
      remove={actions.removeAllowanceAction}
    />
  );
}

export function Departments(): ReactNode {
  return (
    <ManagedList
      title="Departments"
      description="Budgets and policy rules can name them."
      noun="department"
      list={useList<Named>("/departments")}
      fields={(department) => <NameField of={department} />}
      save={(id, values) => actions.saveDepartmentAction(id, values)}
      remove={actions.removeDepartmentAction}
    />
  );
}

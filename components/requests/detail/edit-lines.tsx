import { type ReactNode, useState } from "react";
import { decideAction } from "@/app/(dashboard)/requests/actions";
import type { LineView, RequestView } from "@/lib/expenses/queries/view-schema";
import { currentLocale, formatAmount, formatMoney, t } from "@/lib/language";
import { currencyIn, toDecimal, toMinor, toMoney } from "@/lib/money/amount";
import { convert } from "@/lib/money/arithmetic";
import { readTypedAmount } from "@/lib/money/read-typed-amount";
import { useCompany, useCurrency } from "../../data/api";
import { useCommand } from "../../data/use-command";
import { Button } from "../../ui/button";
import { AmountInput, Checkbox, Field, Options, Select } from "../../ui/field";
import { FieldError, Form } from "../../ui/form";
import { InputField } from "../../ui/labelled-fields";
import { withAmounts } from "../../ui/read-amounts";
import { businessPartOf, LineSummary } from "../lines-table";
import { asLastAnswer } from "./last-action";
import type { OnAnswered } from "./use-announce";

interface EditLinesProps {
  request: RequestView;
  onAnswered: OnAnswered;
  onCancel(): void;
}

/** The lines, in place, for an approver to lower or recategorise. */
export function EditLines({ request, onAnswered, onCancel }: EditLinesProps): ReactNode {
  const command = useCommand(request.id);
  const locale = currentLocale();
  const currency = useCurrency();
  const { categories } = useCompany();
  const [typed, setTyped] = useState(() =>
    request.lines.map((line) => formatAmount(businessPartOf(line), locale)),
  );
  const isRefund = (line: LineView): boolean => toMinor(line) < 0;
  const total = request.lines.reduce((sum, line, index) => {
    const reading = isRefund(line)
      ? { minor: toMinor(businessPartOf(line)) }
      : readTypedAmount(typed[index] ?? "", locale, currencyIn(line));
    return (
      sum +
      ("minor" in reading ? convert(reading.minor, currencyIn(line), line.rate ?? "1", currency) : Number.NaN)
    );
  }, 0);

  const approve = async (values: Record<string, string>): ReturnType<typeof decideAction> => {
    const lines = withAmounts(locale, currency, (read) =>
      request.lines.map((line, index) => {
        const category = values[`lines.${index}.category`] || null;
        if (isRefund(line)) return { id: line.id, category };
        // The field holds the company's part, and the server takes the amount with the personal part in it.
        const business = toMinor({
          ...line,
          amount: read(`lines.${index}.amount`, typed[index], currencyIn(line)),
        });
        const amount = toDecimal(toMinor(line) - toMinor(businessPartOf(line)) + business, currencyIn(line));
        return { id: line.id, category, amount };
      }),
    );
    const { comment } = values;
    const { id, version } = request;

    return asLastAnswer(
      request,
      decideAction(id, {
        type: "edit",
        version,
        comment,
        lines,
        overBudget: Boolean(values.overBudget),
      }),
    );
  };

  return (
    <Form
      failure={command.failure}
      onEscape={onCancel}
      onSubmit={(values) =>
        command.run(
          () => approve(values),
          (result) => onAnswered(t("Approved"), result),
        )
      }
      footer={
        <>
          <Button onClick={onCancel}>{t("Cancel")}</Button>
          <Button type="submit" variant="primary" busy={command.pending}>
            {t("Approve")} {!Number.isNaN(total) && formatMoney(toMoney(total, currency), locale)}
          </Button>
        </>
      }
    >
      <ul aria-label={t("Expenses")} className="panel divide-y">
        {request.lines.map((line, index) => (
          <li
            key={line.id}
            className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 px-4 py-2.5"
          >
            <LineSummary line={line} />
            <div className="grid w-full grid-cols-2 gap-2 sm:w-80">
              <Field
                name={`lines.${index}.category`}
                label={t("Category of {merchant}", { merchant: line.merchant })}
                hideLabel
              >
                <Select defaultValue={line.category} onChange={command.reset}>
                  <Options values={categories} none={t("No category")} keep={line.category} />
                </Select>
              </Field>
              <Field
                name={`lines.${index}.amount`}
                label={t("Amount for {merchant}", { merchant: line.merchant })}
                hideLabel
              >
                <AmountInput
                  autoFocus={index === 0}
                  readOnly={isRefund(line)}
                  onFocus={({ target }) => target.select()}
                  currency={line.currency}
                  value={typed[index]}
                  onChange={(event) => {
                    setTyped(typed.with(index, event.target.value));
                    // Going over budget was confirmed for the old amount.
                    command.reset();
                  }}
                />
              </Field>
            </div>
          </li>
        ))}
      </ul>
      {command.failure?.errors?.overBudget && (
        <div className="grid gap-2">
          <FieldError name="overBudget" />
          <Checkbox name="overBudget" label={t("Approve it although it goes over budget")} />
        </div>
      )}
      <InputField
        name="comment"
        label={t("Note to the requester (optional)")}
        hint={
          request.lines.some(({ paidBy, cardLineId }) => paidBy === "company" && cardLineId)
            ? t(
                "You can lower an expense, but not raise it. What you cut from a company-card charge becomes personal, and its holder owes it.",
              )
            : t("You can lower an expense, down to zero, but not raise it.")
        }
        autoComplete="off"
      />
    </Form>
  );
}

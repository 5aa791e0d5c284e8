import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { recordAdvanceAction } from "@/app/(dashboard)/payouts/actions";
import { currentLocale, phrase, t } from "@/lib/language";
import { invalidField } from "@/lib/platform/problem";
import { useCurrency, useMe } from "../data/api";
import { PersonSelect } from "../people/person-select";
import { Button } from "../ui/button";
import { Field, LabelledOptions } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { AmountField, InputField, SelectField } from "../ui/labelled-fields";
import { withAmounts } from "../ui/read-amounts";

const DIRECTIONS = { "": phrase("We gave them cash"), "-": phrase("They paid us back") };

/** Records money that moved between the company and a person outside any payout. */
export function RecordAdvance({ address }: { address?: string }): ReactNode {
  const currency = useCurrency();
  const { email } = useMe();
  // One key for each opening, so that sending again after a lost answer records it once.
  const [key, setKey] = useState<string | null>(null);
  return (
    <>
      <Button icon={Plus} onClick={() => setKey(uuid())}>
        {t("Record an advance")}
      </Button>
      {key && (
        <FormDialog
          title={t("Record an advance")}
          description={t(
            "This only records it, and sends no money. An advance is taken off the person's next reimbursement.",
          )}
          confirm={t("Record")}
          submit={({ person, sign, amount, reason }) => {
            if (!person) throw invalidField("person", t("Choose a person"));
            return recordAdvanceAction(
              person,
              withAmounts(currentLocale(), currency, (read) => ({
                amount: sign + read("amount", amount),
                reason,
              })),
              key,
            );
          }}
          onClose={() => setKey(null)}
        >
          <Field name="person" label={t("Person")}>
            <PersonSelect none={t("Choose a person")} except={[email]} defaultValue={address} />
          </Field>
          <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
            <SelectField name="sign" label={t("What happened")}>
              <LabelledOptions entries={Object.entries(DIRECTIONS)} />
            </SelectField>
            <AmountField name="amount" label={t("Amount")} currency={currency.code} />
          </div>
          <InputField name="reason" label={t("Reason")} autoComplete="off" />
        </FormDialog>
      )}
    </>
  );
}

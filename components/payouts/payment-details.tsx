import { type ReactNode, useState } from "react";
import { setPaymentDetailsAction } from "@/app/(dashboard)/account/actions";
import { listCurrencies } from "@/lib/money/currencies";
import type { BankDetails } from "@/lib/payouts/bank-details";
import type { PaymentDetails as Details } from "@/lib/payouts/schema";
import { useApi, useMe } from "../data/api";
import { Button } from "../ui/button";
import { Field, Input, Options, Select } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Section } from "../ui/page";
import { TextFields, valuesUnder } from "./text-fields";

const FIELDS: Record<BankDetails["kind"], Record<string, string>> = {
  iban: { iban: "IBAN", bic: "BIC (optional)" },
  us: { routingNumber: "Routing number", accountNumber: "Account number" },
  local: { bankName: "Bank", accountNumber: "Account number", bankCode: "Bank or branch code (optional)" },
};

function DetailsDialog({ details, onClose }: { details: Details; onClose(): void }): ReactNode {
  const { name } = useMe();
  const [kind, setKind] = useState(details.bank ? "keep" : details.currency === "USD" ? "us" : "iban");
  const fields = FIELDS[kind as BankDetails["kind"]];
  return (
    <FormDialog
      title="How you are repaid"
      description="Bank details are stored encrypted. You are told of every change, and so is finance."
      confirm="Save"
      submit={({ currency, password, ...values }) =>
        setPaymentDetailsAction({
          currency,
          password,
          bank: kind === "keep" ? undefined : fields ? valuesUnder("bank", values) : null,
        })
      }
      onClose={onClose}
    >
      <div className="grid grid-cols-[6rem_1fr] gap-4">
        <Field name="currency" label="Currency">
          <Select defaultValue={details.currency}>
            <Options values={listCurrencies().map(({ code }) => code)} />
          </Select>
        </Field>
        <Field name="bank.kind" label="Account">
          <Select value={kind} onChange={(event) => setKind(event.target.value)}>
            <option value="keep">{details.bank ? `Keep ${details.bank}` : "None for now"}</option>
            <option value="iban">IBAN</option>
            <option value="us">US bank account</option>
            <option value="local">Another country's account</option>
            {details.bank && <option value="remove">Remove it</option>}
          </Select>
        </Field>
      </div>
      {fields && (
        <TextFields
          under="bank"
          labels={{ holder: "Name on the account", ...fields }}
          values={{ holder: name }}
        />
      )}
      {kind === "us" && (
        <Field name="bank.accountType" label="Type">
          <Select>
            <option value="checking">Checking</option>
            <option value="savings">Savings</option>
          </Select>
        </Field>
      )}
      {kind !== "keep" && (
        <Field name="password" label="Your password" hint="Not needed within ten minutes of signing in.">
          <Input type="password" autoComplete="current-password" />
        </Field>
      )}
    </FormDialog>
  );
}

export function PaymentDetails(): ReactNode {
  const details = useApi<Details>("/me/payment").data;
  const { readOnly } = useMe();
  const [editing, setEditing] = useState(false);
  if (!details || readOnly) return null;
  return (
    <Section
      title="Repayment"
      action={
        <Button onClick={() => setEditing(true)}>{details.bank ? "Change" : "Add bank details"}</Button>
      }
    >
      <p className="panel px-4 py-3">
        You are repaid in <span className="font-medium">{details.currency}</span>
        {details.bank ? (
          <>
            , to <span className="font-medium">{details.bank}</span>.
          </>
        ) : (
          <span className="text-soft">. You have given no bank details.</span>
        )}
      </p>
      {editing && <DetailsDialog details={details} onClose={() => setEditing(false)} />}
    </Section>
  );
}

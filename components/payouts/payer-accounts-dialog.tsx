import type { ReactNode } from "react";
import { setPayerAccountsAction } from "@/app/(dashboard)/payouts/actions";
import type { PayerAccounts } from "@/lib/payouts/bank-details";
import { useApi } from "../data/api";
import { FormDialog } from "../ui/form-dialog";
import { TextFields, valuesUnder } from "./text-fields";

const FORMS = {
  nacha: {
    title: "NACHA, for US dollars",
    labels: {
      companyName: "Company name",
      companyId: "Company ID or EIN",
      bankName: "Bank",
      routingNumber: "Routing number",
      immediateOrigin: "Immediate origin (optional)",
    },
  },
  sepa: {
    title: "SEPA, for euros",
    labels: {
      name: "Account holder",
      iban: "IBAN",
      bic: "BIC (optional)",
      street: "Street (optional)",
      postCode: "Post code (optional)",
      town: "Town (optional)",
      country: "Country code (optional)",
    },
  },
};

export function PayerAccountsDialog({ onClose }: { onClose(): void }): ReactNode {
  const accounts = useApi<PayerAccounts>("/payer-accounts").data;
  const unlessEmpty = (values: Record<string, string>): object | null =>
    Object.values(values).some((value) => value.trim()) ? values : null;
  if (!accounts) return null;
  return (
    <FormDialog
      title="The company's accounts"
      description="Fill in the kinds of file that your bank takes. CSV needs neither."
      confirm="Save"
      submit={(values) =>
        setPayerAccountsAction({
          sepa: unlessEmpty(valuesUnder("sepa", values)),
          nacha: unlessEmpty(valuesUnder("nacha", values)),
        })
      }
      onClose={onClose}
    >
      {Object.entries(FORMS).map(([format, { title, labels }]) => (
        <fieldset key={format} className="grid min-w-0 gap-3 sm:grid-cols-2">
          <legend className="mb-2 font-semibold">{title}</legend>
          <TextFields under={format} labels={labels} values={accounts[format as keyof PayerAccounts]} />
        </fieldset>
      ))}
    </FormDialog>
  );
}

import type { ReactNode } from "react";
import { setPayerAccountsAction } from "@/app/(dashboard)/payouts/actions";
import { phrase, say, t } from "@/lib/language";
import type { PayerAccounts } from "@/lib/ledger/payouts/bank-details";
import { useFreshOnOpen } from "../data/use-fresh-on-open";
import { Checkbox } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { TextFields, valuesUnder } from "./text-fields";

const FORMS = {
  nacha: {
    title: phrase("NACHA, for US dollars"),
    labels: {
      companyName: phrase("Company name"),
      companyId: phrase("Company ID or EIN"),
      bankName: phrase("Bank"),
      routingNumber: phrase("Routing number"),
      immediateOrigin: phrase("Immediate origin (optional)"),
      accountNumber: phrase("Account number (optional)"),
    },
  },
  sepa: {
    title: phrase("SEPA, for euros"),
    labels: {
      name: phrase("Account holder"),
      iban: "IBAN",
      bic: phrase("BIC (optional)"),
      street: phrase("Street (optional)"),
      postCode: phrase("Post code (optional)"),
      town: phrase("Town (optional)"),
      country: phrase("Country code (optional)"),
    },
  },
};

export function PayerAccountsDialog({ onClose }: { onClose(): void }): ReactNode {
  const accounts = useFreshOnOpen("/payer-accounts");
  const unlessEmpty = (values: Record<string, string>): object | null =>
    Object.values(values).some((value) => value.trim()) ? values : null;
  if (!accounts) return null;
  return (
    <FormDialog
      title={t("The company's accounts")}
      description={t("Fill in the kinds of file that your bank takes. CSV needs neither.")}
      confirm={t("Save")}
      stickyFooter
      submit={(values, data) => {
        const nacha = unlessEmpty(valuesUnder("nacha", values));
        return setPayerAccountsAction({
          seen: accounts,
          sepa: unlessEmpty(valuesUnder("sepa", values)),
          nacha: nacha && { ...nacha, balanced: data.has("balanced") },
        });
      }}
      onClose={onClose}
    >
      {Object.entries(FORMS).map(([format, { title, labels }]) => (
        <fieldset key={format} className="grid min-w-0 gap-3 sm:grid-cols-2">
          <legend className="mb-2 font-semibold">{say(title)}</legend>
          <TextFields under={format} labels={labels} values={accounts[format as keyof PayerAccounts]} />
          <div className="sm:col-span-2">
            {format === "nacha" ? (
              <Checkbox
                name="balanced"
                defaultChecked={accounts.nacha?.balanced}
                label={t("Make a balanced file")}
                hint={t(
                  "It also debits the total from the company's checking account, so it needs the account number. Choose this only if your bank asks for it.",
                )}
              />
            ) : (
              <p className="text-[13px] text-soft">
                {t(
                  "The address is needed when an account is outside the European Economic Area, as in the UK or Switzerland.",
                )}
              </p>
            )}
          </div>
        </fieldset>
      ))}
    </FormDialog>
  );
}

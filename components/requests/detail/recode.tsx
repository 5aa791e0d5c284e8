import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { recodeAction } from "@/app/(dashboard)/requests/actions";
import { asTyped } from "@/lib/expenses/drafts/draft-line";
import type { LineView, RequestView } from "@/lib/expenses/queries/view-schema";
import { currentLocale, t } from "@/lib/language";
import { useCompany } from "../../data/api";
import { Button } from "../../ui/button";
import { Options } from "../../ui/field";
import { FormDialog } from "../../ui/form-dialog";
import { InputField, SelectField } from "../../ui/labelled-fields";
import { CompanyField } from "../company-field";
import { fieldsFor } from "../form/draft-line";

type Coding = { id: string; category: string; taxCode: string; fields: Record<string, string> };

function RecodeDialog({
  request,
  line,
  onClose,
}: {
  request: RequestView;
  line: LineView;
  onClose(): void;
}): ReactNode {
  const company = useCompany();
  const { id, category = "", taxCode = "" } = line;
  const [coding, setCoding] = useState<Coding>({
    id,
    category,
    taxCode,
    fields: asTyped(line, currentLocale()).fields ?? {},
  });
  return (
    <FormDialog
      title={t("Change category for {merchant}", { merchant: line.merchant })}
      description={t(
        "The amount and the approvals do not change. If its month is closed, the change is booked in the first open month.",
      )}
      confirm={t("Save")}
      submit={({ comment }) =>
        recodeAction(request.id, { version: request.version, comment, lines: [coding] })
      }
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        <SelectField
          name="lines.0.category"
          label={t("Category")}
          value={coding.category}
          onChange={({ target }) => setCoding({ ...coding, category: target.value })}
        >
          <Options values={company.categories} none={t("No category")} keep={category} />
        </SelectField>
        {(company.taxCodes.length > 0 || taxCode) && (
          <SelectField
            name="lines.0.taxCode"
            label={t("Tax code")}
            value={coding.taxCode}
            onChange={({ target }) => setCoding({ ...coding, taxCode: target.value })}
          >
            <Options values={company.taxCodes.map(({ name }) => name)} none={t("None")} keep={taxCode} />
          </SelectField>
        )}
        {fieldsFor(company, coding).map((field) => (
          <CompanyField
            key={field.id}
            field={field}
            name={`lines.0.fields.${field.name}`}
            value={coding.fields[field.name] ?? ""}
            onChange={(value) => setCoding({ ...coding, fields: { ...coding.fields, [field.name]: value } })}
          />
        ))}
      </div>
      <InputField name="comment" label={t("Note (optional)")} autoComplete="off" />
    </FormDialog>
  );
}

/** Lets finance change how one line of an approved claim is booked. */
export function Recode({ request, line }: { request: RequestView; line: LineView }): ReactNode {
  // As it was seen, so that someone else's change meanwhile is refused and not overwritten.
  const [seen, setSeen] = useState<{ request: RequestView; line: LineView } | null>(null);
  return (
    <>
      <Button
        icon={Pencil}
        aria-label={t("Change category for {merchant}", { merchant: line.merchant })}
        className="h-8! text-[13px]"
        onClick={() => setSeen({ request, line })}
      >
        {t("Change category")}
      </Button>
      {seen && <RecodeDialog {...seen} onClose={() => setSeen(null)} />}
    </>
  );
}

import { FlaskConical, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { publishPolicyAction } from "@/app/(dashboard)/policy/actions";
import { currentLocale, formatAmount, t } from "@/lib/language";
import type { Currency } from "@/lib/money/amount";
import { convertPolicy } from "@/lib/policy/core/convert";
import {
  ALWAYS_REVIEWED,
  chosenForReview,
  FINDING_KINDS,
  FINDING_LABELS,
  type FindingKind,
  toReviewChoices,
} from "@/lib/policy/core/findings";
import type { BackTest, PolicyCheck, PolicyDraft, PolicyView, Progress } from "@/lib/policy/schema";
import { previewApi } from "../data/api";
import { useCommand } from "../data/use-command";
import { PersonSelect } from "../people/person-select";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { FieldError, Form } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { Meter } from "../ui/meter";
import { withAmounts } from "../ui/read-amounts";
import { BackTestReport, Warnings } from "./back-test-report";
import { OptionChips } from "./chips";
import { NEW_RULE, RuleEditor } from "./rule-editor";
import { runBackTest } from "./run-back-test";

const OPTIONAL_FINDINGS = Object.fromEntries(
  FINDING_KINDS.filter((kind) => !ALWAYS_REVIEWED.includes(kind)).map((kind) => [kind, FINDING_LABELS[kind]]),
);

/** A policy as it is being typed, to be published over version `replaces`. */
export interface PolicyEdit {
  typed: PolicyDraft;
  replaces: number;
  /** In which its amounts are typed. */
  locale: string;
  currency: Currency;
}

export function startEdit(from: PolicyView, replaces: number, currency: Currency): PolicyEdit {
  const locale = currentLocale();
  const typed = convertPolicy(from, {
    amount: (amount) => formatAmount({ amount, currency: currency.code }, locale),
  });
  return { typed, replaces, locale, currency };
}

interface PolicyEditorProps {
  edit: PolicyEdit;
  onChange(edit: PolicyEdit): void;
  onClose(): void;
}

export function PolicyEditor({ edit, onChange, onClose }: PolicyEditorProps): ReactNode {
  const { typed, replaces, locale, currency } = edit;
  const setTyped = (changed: PolicyDraft): void => onChange({ ...edit, typed: changed });

  const command = useCommand("policy draft");

  const [progress, setProgress] = useState<Progress | null>(null);
  const [tested, setTested] = useState<{ typed: PolicyDraft; report: BackTest } | null>(null);
  const [checked, setChecked] = useState<PolicyCheck | null>(null);

  const draft = (): PolicyDraft =>
    withAmounts(locale, currency, (read) =>
      convertPolicy(typed, { amount: (text, path) => read(path, text) }),
    );
  const { rules } = typed;
  function setRules(changed: PolicyDraft["rules"]): void {
    command.reset();
    setTyped({ ...typed, rules: changed });
  }
  async function backTest(): Promise<void> {
    setProgress({ done: 0, total: 0 });
    await command.run(
      async () => runBackTest(draft(), setProgress),
      (report) => setTested({ typed, report }),
    );
    setProgress(null);
  }
  function check(): void {
    command.run(async () => ({ ok: true, value: await previewApi("/policy/check", draft()) }), setChecked);
  }

  return (
    <>
      <Form
        failure={command.failure}
        onSubmit={check}
        footer={
          <>
            <Button className="mr-auto" onClick={onClose}>
              {t("Discard")}
            </Button>
            <Button icon={FlaskConical} busy={progress !== null} onClick={backTest}>
              {t("Try on past requests")}
            </Button>
            <Button type="submit" variant="primary" busy={command.pending && !progress}>
              {t("Publish…")}
            </Button>
          </>
        }
      >
        {rules.map((rule, index) => (
          <RuleEditor
            // biome-ignore lint/suspicious/noArrayIndexKey: rules are controlled, and known only by their place
            key={index}
            rule={rule}
            index={index}
            onChange={(changed) => setRules(rules.with(index, changed))}
            onRemove={() => setRules(rules.toSpliced(index, 1))}
            onMoveUp={() => setRules(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
          />
        ))}
        <FieldError name="rules" />
        <Button icon={Plus} className="w-fit" onClick={() => setRules([...rules, NEW_RULE])}>
          {t("Add rule")}
        </Button>
        <fieldset className="flex min-w-0 flex-wrap items-center gap-2">
          <legend className="mb-1.5 font-medium text-[13px]">
            {t("Whatever the amount, ask the manager when it is flagged")}
          </legend>
          <OptionChips
            label={t("Add a finding that needs a review")}
            options={OPTIONAL_FINDINGS}
            values={chosenForReview(typed)}
            onChange={(kinds) => setTyped({ ...typed, ...toReviewChoices(kinds as FindingKind[]) })}
          />
        </fieldset>
        <Field name="topApprover" label={t("For someone with no manager, ask")} className="max-w-xs">
          <PersonSelect
            none={t("Anyone in finance")}
            value={typed.topApprover ?? ""}
            onChange={(address) => setTyped({ ...typed, topApprover: address || null })}
          />
        </Field>
      </Form>
      {progress && progress.total > 0 && (
        <div role="status" className="grid gap-2 text-soft">
          {t("Tested {done} of {total} requests", {
            done: progress.done.toLocaleString(locale),
            total: progress.total.toLocaleString(locale),
          })}
          <Meter used={progress.done} of={progress.total} />
        </div>
      )}
      {tested?.typed === typed && !progress && <BackTestReport report={tested.report} />}
      {checked && (
        <FormDialog
          title={t("Publish version {version}", { version: replaces + 1 })}
          description={t(
            "It applies to new requests. Those already submitted keep the version that they started under.",
          )}
          confirm={t("Publish")}
          submit={() => publishPolicyAction({ ...draft(), version: replaces })}
          onDone={({ version }) => {
            toast.success(t("Version {version} is in force", { version }));
            onClose();
          }}
          onClose={() => setChecked(null)}
        >
          <Warnings warnings={checked.warnings} />
        </FormDialog>
      )}
    </>
  );
}

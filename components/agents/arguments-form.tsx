import { type ReactNode, useState } from "react";
import { isJsonObject, type JsonObject } from "@/lib/agents/values/json-object";
import { currentLocale, t } from "@/lib/language";
import type { Failure, FieldErrors } from "@/lib/platform/problem";
import { Button } from "../ui/button";
import { Form } from "../ui/form";
import { draftOf, readDraft } from "./argument-draft";
import { ArgumentFields } from "./argument-fields";

interface ArgumentsFormProps {
  args: JsonObject;
  schema: JsonObject | null;
  /** Where the server reports these fields' errors. */
  path: string;
  confirm: string;
  busy: boolean;
  failure: Failure | null;
  onSubmit(args: JsonObject): void;
  /** Absent where the form is the only way to answer. */
  onCancel?(): void;
}

function focusFirstField(frame: HTMLElement | null): void {
  frame?.querySelector<HTMLElement>("input, select, textarea")?.focus();
}

export function ArgumentsForm({
  args,
  schema,
  path,
  confirm,
  busy,
  failure,
  onSubmit,
  onCancel,
}: ArgumentsFormProps): ReactNode {
  const context = { root: schema ?? {}, locale: currentLocale() };
  const [draft, setDraft] = useState(() => draftOf(args, schema, context));
  const [mistyped, setMistyped] = useState<Failure | null>(null);

  function submit(): void {
    const errors: FieldErrors = {};
    const typed = readDraft(draft, path, context.locale, errors);
    if (!isJsonObject(typed)) errors[path] ??= t("This is not in the form that the agent expects.");
    const [detail] = Object.values(errors);
    setMistyped(detail ? { code: "invalid", detail, errors } : null);
    if (!detail) onSubmit(typed as JsonObject);
  }

  return (
    <div ref={onCancel && focusFirstField} className="p-4">
      <Form
        failure={mistyped ?? failure}
        onSubmit={submit}
        onEscape={onCancel}
        footer={
          <>
            {onCancel && <Button onClick={onCancel}>{t("Cancel")}</Button>}
            <Button type="submit" variant="primary" busy={busy}>
              {confirm}
            </Button>
          </>
        }
      >
        <ArgumentFields {...{ draft, path, context }} label={t("Details")} onChange={setDraft} />
      </Form>
    </div>
  );
}

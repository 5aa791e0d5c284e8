import clsx from "clsx";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { inWords, visible } from "@/lib/agents/values/wording";
import { t } from "@/lib/language";
import { Button, IconButton } from "../ui/button";
import { Field, Input, LabelledOptions, Select, Textarea } from "../ui/field";
import { FieldError } from "../ui/form";
import { type ArgumentDraft, type DraftContext, draftOf, type Leaf, newItemOf } from "./argument-draft";
import { plainValue } from "./argument-values";

const LONGEST_LINE = 50;

interface FieldsProps<Draft = ArgumentDraft> {
  draft: Draft;
  path: string;
  label: string;
  context: DraftContext;
  onChange(draft: ArgumentDraft): void;
}

function LeafField({ draft, path, label, onChange }: FieldsProps<Leaf>): ReactNode {
  const { kind, typed, initial, choices, nullable, schema } = draft;
  const control = {
    value: typed,
    onChange: ({ target }: { target: { value: string } }): void =>
      onChange({ ...draft, typed: target.value }),
  };
  const isLong = kind === "json" || initial.length > LONGEST_LINE || /[\r\n]/.test(initial);
  return (
    <Field
      name={path}
      label={label}
      hint={typeof schema.description === "string" && visible(schema.description)}
      className="wrap-anywhere"
    >
      {kind === "choice" ? (
        <Select {...control}>
          {(initial === "" || nullable) && <option value="">{t("None")}</option>}
          <LabelledOptions entries={choices.map((choice, index) => [index, plainValue(choice)])} />
        </Select>
      ) : isLong ? (
        <Textarea {...control} rows={4} />
      ) : (
        <Input {...control} autoComplete="off" className={clsx(kind === "number" && "figure max-w-48")} />
      )}
    </Field>
  );
}

/** The fields inside a value, with no frame around them. */
export function ArgumentFields(props: FieldsProps): ReactNode {
  const { draft, path, label, context, onChange } = props;
  if (draft.kind === "absent")
    return (
      <Button icon={Plus} className="w-fit" onClick={() => onChange(draftOf({}, draft.schema, context))}>
        {t("Add")}
      </Button>
    );
  if (draft.kind === "group")
    return draft.fields.map(([name, field], index) => (
      <FramedFields
        key={name}
        {...{ draft: field, path: `${path}.${name}`, label: inWords(name), context }}
        onChange={(changed) => onChange({ ...draft, fields: draft.fields.with(index, [name, changed]) })}
      />
    ));
  if (draft.kind !== "list") return <LeafField {...props} draft={draft} />;
  const setItems = (items: ArgumentDraft[]): void => onChange({ ...draft, items });
  return (
    <>
      {[...draft.items.entries()].map(([index, item]) => (
        <div key={index} className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-1">
          <FramedFields
            {...{
              draft: item,
              path: `${path}.${index}`,
              label: t("Item {place}", { place: index + 1 }),
              context,
            }}
            onChange={(changed) => setItems(draft.items.with(index, changed))}
          />
          <span className="mt-6.5">
            <IconButton
              icon={X}
              label={t("Remove item {place} from {list}", { place: index + 1, list: label })}
              onClick={() => setItems(draft.items.toSpliced(index, 1))}
            />
          </span>
        </div>
      ))}
      <Button
        icon={Plus}
        className="w-fit"
        onClick={() => setItems([...draft.items, newItemOf(draft, context)])}
      >
        {t("Add an item")}
      </Button>
    </>
  );
}

function FramedFields(props: FieldsProps): ReactNode {
  if ("typed" in props.draft) return <ArgumentFields {...props} />;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-[13px] wrap-anywhere">{props.label}</legend>
      <div className="grid grid-cols-1 gap-3 border-l pl-3">
        <ArgumentFields {...props} />
        <FieldError name={props.path} />
      </div>
    </fieldset>
  );
}

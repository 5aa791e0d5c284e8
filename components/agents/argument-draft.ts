import { isJsonObject, type JsonObject } from "@/lib/agents/values/json-object";
import { t } from "@/lib/language";
import { readTypedNumber, whyAmbiguous } from "@/lib/money/read-typed-amount";
import type { FieldErrors } from "@/lib/platform/problem";

const MOST_REFERENCES = 10;
const MOST_FIELDS = 100;

interface Base {
  /** Undefined where the agent left it out. */
  original: unknown;
  schema: JsonObject;
  nullable: boolean;
}

export interface Leaf extends Base {
  kind: "text" | "number" | "choice" | "json";
  choices: unknown[];
  initial: string;
  /** For a choice, its place among `choices`. */
  typed: string;
}

/** Arguments as they are being typed. An `absent` group has no fields until someone adds it, since it may hold itself. */
export type ArgumentDraft =
  | Leaf
  | (Base & { kind: "group"; fields: [name: string, draft: ArgumentDraft][] })
  | (Base & { kind: "list"; items: ArgumentDraft[] })
  | (Base & { kind: "absent" });

export interface DraftContext {
  /** The schema that references point into. */
  root: JsonObject;
  locale: string;
}

const asObject = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const typeOf = (value: unknown): string =>
  Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
const typesOf = ({ type }: JsonObject): unknown[] =>
  [type ?? []].flat().map((one) => (one === "integer" ? "number" : one));

function followReferences(given: unknown, root: JsonObject): JsonObject {
  let schema = asObject(given);
  for (let hops = 0; hops < MOST_REFERENCES; hops++) {
    const { $ref, allOf, ...rest } = schema;
    const steps = typeof $ref === "string" && $ref.split("/").slice(1);
    const target = steps ? steps.reduce((part, step) => asObject(part[step]), root) : asList(allOf)[0];
    if (!target) break;
    schema = { ...asObject(target), ...rest };
  }
  return schema;
}

/** Of a schema's alternatives, the one that the value has now. The server checks an edit against all of it. */
function narrow(given: unknown, value: unknown, root: JsonObject): Pick<Base, "schema" | "nullable"> {
  const schema = followReferences(given, root);
  const forms = asList(schema.anyOf ?? schema.oneOf).map((form) => followReferences(form, root));
  const nullable = value === null || [schema, ...forms].some((form) => typesOf(form).includes("null"));
  const filled = forms.filter(({ type }) => type !== "null");
  if (filled.length > 0 && filled.every((form) => "const" in form))
    return { nullable, schema: { ...schema, enum: filled.map((form) => form.const) } };
  const fits = (form: JsonObject): boolean =>
    typesOf(form).includes(typeOf(value)) &&
    Object.entries(asObject(form.properties)).every(
      ([name, field]) => !("const" in asObject(field)) || asObject(field).const === asObject(value)[name],
    );
  return { nullable, schema: { ...(filled.find(fits) ?? filled[0]), ...schema } };
}

function leafOf(base: Base, type: unknown, locale: string): Leaf {
  const { original, schema } = base;
  const leaf = (kind: Leaf["kind"], text: string, choices: unknown[] = []): Leaf => {
    const initial = original === undefined || original === null ? "" : text;
    return { ...base, kind, choices, initial, typed: initial };
  };
  const offered = "const" in schema ? [schema.const] : (schema.enum ?? (type === "boolean" && [true, false]));
  if (Array.isArray(offered)) {
    const choices = [...new Set([...offered, original])].filter((one) => one !== undefined && one !== null);
    return leaf("choice", String(choices.indexOf(original)), choices);
  }
  if (type === "number")
    return leaf("number", String(original).replace(".", (1.5).toLocaleString(locale).charAt(1)));
  return type === "string" ? leaf("text", String(original)) : leaf("json", JSON.stringify(original, null, 2));
}

/** The fields for a value. Its schema, where there is one, adds choices and the fields that were left out. */
export function draftOf(original: unknown, given: unknown, context: DraftContext): ArgumentDraft {
  const base = { original, ...narrow(given, original, context.root) };
  const isEmpty = original === undefined || original === null;
  const type = isEmpty ? (typesOf(base.schema).find((one) => one !== "null") ?? "string") : typeOf(original);
  const properties = new Map(Object.entries(asObject(base.schema.properties)));
  const values = new Map(Object.entries(asObject(original)));
  const names = [...new Set([...values.keys(), ...properties.keys()])];
  if (type === "object" && names.length > 0 && names.length <= MOST_FIELDS) {
    if (isEmpty) return { ...base, kind: "absent" };
    const schemaOf = (name: string): unknown => properties.get(name) ?? base.schema.additionalProperties;
    return {
      ...base,
      kind: "group",
      fields: names.map((name) => [name, draftOf(values.get(name), schemaOf(name), context)]),
    };
  }
  if (type === "array" && asList(original).length <= MOST_FIELDS) {
    const schemaAt = (index: number): unknown => asList(base.schema.prefixItems)[index] ?? base.schema.items;
    return {
      ...base,
      kind: "list",
      items: asList(original).map((item, index) => draftOf(item, schemaAt(index), context)),
    };
  }
  return leafOf(base, type, context.locale);
}

function shapeOf(value: unknown): JsonObject {
  const properties = Object.entries(asObject(value)).map(([name, part]) => [name, shapeOf(part)]);
  return { type: typeOf(value), properties: Object.fromEntries(properties) };
}

/** An empty item for a list. With no schema, it is shaped like the list's first. */
export function newItemOf({ schema, original }: ArgumentDraft, context: DraftContext): ArgumentDraft {
  const itemSchema = schema.items ?? shapeOf(asList(original)[0] ?? "");
  const item = draftOf(undefined, itemSchema, context);
  return item.kind === "absent" ? draftOf({}, itemSchema, context) : item;
}

function readNumber(typed: string, locale: string): { value: number } | { error: string } {
  const [, sign, size = ""] = /^\s*([-−]?)(.*)$/s.exec(typed) ?? [];
  const decimal = readTypedNumber(size, locale);
  if (decimal === null) return { error: t("Enter a number.") };
  const doubt = decimal.endsWith("0") && whyAmbiguous(decimal, locale);
  return doubt ? { error: doubt } : { value: Number(`${sign && "-"}${decimal}`) };
}

function readLeaf(leaf: Leaf, locale: string): { value: unknown } | { error: string } {
  const { kind, typed, initial, original, nullable, choices } = leaf;
  if (typed === initial) return { value: original };
  if (kind === "text") return { value: typed === "" && nullable ? null : typed };
  if (typed.trim() === "") return { value: nullable ? null : undefined };
  if (kind === "choice") return { value: choices[Number(typed)] };
  if (kind === "number") return readNumber(typed, locale);
  try {
    return { value: JSON.parse(typed) };
  } catch {
    return { error: t("This must be valid JSON. Check its quotes, commas and brackets.") };
  }
}

/** The value that was typed. What nobody touched stays exactly as the agent sent it. Faults are added to `errors`. */
export function readDraft(draft: ArgumentDraft, path: string, locale: string, errors: FieldErrors): unknown {
  const read = (part: ArgumentDraft, key: string | number): unknown =>
    readDraft(part, `${path}.${key}`, locale, errors);
  if (draft.kind === "absent") return draft.original;
  if (draft.kind === "group")
    return Object.fromEntries(
      draft.fields
        .map(([name, field]) => [name, read(field, name)])
        .filter(([, value]) => value !== undefined),
    );
  if (draft.kind === "list") {
    const items = draft.items.map(read);
    for (const [index, item] of items.entries())
      if (item === undefined) errors[`${path}.${index}`] ??= t("Fill this in.");
    return items.length > 0 || Array.isArray(draft.original) ? items : draft.original;
  }
  const reading = readLeaf(draft, locale);
  if ("value" in reading) return reading.value;
  errors[path] = reading.error;
  return undefined;
}

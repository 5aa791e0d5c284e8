import fc from "fast-check";
import { z } from "zod";
import { awkwardText, damaged, forgedCursor, hostileValue, made } from "./hostile";

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;
const copyOf = (value) =>
  isPlain(value)
    ? Object.assign(
        value.constructor(),
        Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyOf(part)])),
      )
    : value;

/** Each place in a value that the schema describes, filled or not, with the words that the schema knows for it. */
function placesIn(value, schema = {}, path = []) {
  const forms = [schema, ...(schema.oneOf ?? []), ...(schema.anyOf ?? [])];
  const here = { path, words: forms.flatMap((form) => form.enum ?? form.const ?? []) };
  if (!isPlain(value)) return [here];
  const parts = Array.isArray(value)
    ? value.map((_, index) => [index, forms.find((form) => form.items)?.items])
    : [
        ...Object.keys(value).map((key) => [key]),
        ...forms.flatMap((form) => Object.entries(form.properties ?? {})),
      ];
  return [here, ...parts.flatMap(([key, part]) => placesIn(value[key], part, [...path, key]))];
}

/** Changes to a valid call, of the kinds that can reach the operation. Only server actions pass ids that are not text. */
export async function changesTo({ input = {}, id }, { query, body, form }, hasAction) {
  const described = query ?? body ?? form;
  const schema = described && z.toJSONSchema(described, { io: "input", unrepresentable: "any" });
  const file = await input.file?.text();
  const changes = placesIn(input, schema, ["input"])
    .filter(({ path }) => body || (described && path.length > 1))
    .map(({ path, words }) => {
      const anything = body ? hostileValue : awkwardText;
      const special = {
        cursor: forgedCursor,
        file: file && damaged(file).map((text) => () => new File([text], text)),
      };
      const value =
        special[path.at(-1)] ?? (words.length > 0 ? fc.oneof(fc.constantFrom(...words), anything) : anything);
      return fc.record({ path: fc.constant(path), value });
    });
  if (id)
    changes.push(fc.record({ path: fc.constant(["id"]), value: hasAction ? hostileValue : awkwardText }));
  return changes.length > 0 ? fc.array(fc.oneof(...changes), { minLength: 1, maxLength: 2 }) : null;
}

export function changed({ id, input = {} }, changes) {
  const call = copyOf({ id, input });
  for (const { path, value } of changes) {
    const parent = path.slice(0, -1).reduce((part, key) => part?.[key], call);
    if (isPlain(parent)) parent[path.at(-1)] = made(value);
  }
  return call;
}

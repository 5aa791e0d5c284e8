import fc from "fast-check";
import { expect, test } from "vitest";
import { draftOf, newItemOf, readDraft } from "@/components/agents/argument-draft";

function edited(args, schema, typed, locale = "en") {
  const draft = draftOf(args, schema, { root: schema, locale });
  for (const [name, field] of draft.fields) if (name in typed) field.typed = typed[name];
  const errors = {};
  return { args: readDraft(draft, "args", locale, errors), errors };
}

test("a form that nobody touched gives back exactly what the agent sent", () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const [args, errors] = [{ value: JSON.parse(json) }, {}];
      const read = readDraft(draftOf(args, null, { root: {}, locale: "de" }), "args", "de", errors);
      expect([JSON.stringify(read), errors]).toEqual([JSON.stringify(args), {}]);
    }),
  );
});

test("typed values keep their types, and numbers are read as the person writes them", () => {
  const args = { amount: 80, zip: "007", urgent: true };
  expect(edited(args, {}, { amount: "-1.234,5", zip: "008", urgent: "1" }, "de").args).toEqual({
    amount: -1234.5,
    zip: "008",
    urgent: false,
  });
  expect(edited(args, {}, { amount: "12,50" }).errors).toEqual({ "args.amount": "Enter a number." });
});

test("a schema adds the fields that were left out, its choices, and a way to empty a field", () => {
  const schema = {
    $defs: { Size: { enum: ["S", "L"] } },
    properties: {
      size: { $ref: "#/$defs/Size" },
      limit: { anyOf: [{ type: "integer" }, { type: "null" }] },
      note: { type: "string" },
      parent: { $ref: "#" },
    },
    type: "object",
  };
  expect(edited({ limit: 3 }, schema, { size: "1", limit: "" }).args).toEqual({ limit: null, size: "L" });
});

test("with no schema, a new item is shaped like the list's first", () => {
  const context = { root: {}, locale: "en" };
  const item = newItemOf(draftOf([{ sku: "A", count: 2 }], null, context), context);
  expect(item.fields.map(([name, { kind }]) => `${name} ${kind}`)).toEqual(["sku text", "count number"]);
});

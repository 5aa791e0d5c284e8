import type { ReactNode } from "react";
import type { Schema } from "./document";
import { choicesOf, notesOn, shapesOf, valuesOf } from "./read-schema";

/** A type in words. Named objects are left as `#Name`. */
function typeOf(schema: Schema): string {
  if (schema.$ref) return `#${schema.$ref.split("/").at(-1)}`;
  const literals = schema.const === undefined ? schema.enum : [schema.const];
  if (literals) return literals.map((value) => JSON.stringify(value)).join(" | ");
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(" | ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  const values = valuesOf(schema);
  if (values && !schema.properties) return `map of ${typeOf(values)}`;
  if (schema.format) return schema.format === "binary" ? "file" : schema.format;
  return [schema.type ?? "any"].flat().join(" | ");
}

export function TypeName({ schema }: { schema: Schema }): ReactNode {
  return typeOf(schema)
    .split(/(#\w+)/)
    .map((part) =>
      part.startsWith("#") ? (
        <a key={part} href={`#object-${part.slice(1)}`} className="link underline">
          {part.slice(1)}
        </a>
      ) : (
        part
      ),
    );
}

function Field({ name, schema, optional }: { name: string; schema: Schema; optional: boolean }): ReactNode {
  const notes = notesOn(schema);
  return (
    <li className="py-1.5 text-soft">
      <code className="mr-1 text-ink">{name}</code> <TypeName schema={schema} />
      {optional && ", optional"}
      {notes.length > 0 && <p>{notes.join(". ")}.</p>}
      <div className="border-l pl-3 empty:hidden">
        <Fields schema={schema} />
      </div>
    </li>
  );
}

/** The fields of an object, or of each form that it may take. */
export function Fields({ schema }: { schema: Schema }): ReactNode {
  return shapesOf(schema).map(({ properties = {}, required = [] }, index, shapes) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: forms have no names, and never move
    <div key={index} className="text-[13px]">
      {shapes.length > 1 && <p className="mt-2 font-medium text-ink">{index === 0 ? "Either" : "Or"}</p>}
      <ul className="divide-y">
        {Object.entries(properties).map(([name, field]) => (
          <Field key={name} name={name} schema={field} optional={!required.includes(name)} />
        ))}
      </ul>
    </div>
  ));
}

import type { Schema } from "./document";

export const choicesOf = (schema: Schema): Schema[] | undefined => schema.anyOf ?? schema.oneOf;

/** The schema of a map's values. */
export function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

/** The unnamed objects that a value may be or hold. Named ones are described once, and linked to. */
export function shapesOf(schema: Schema): Schema[] {
  if (schema.properties) return [schema];
  const held = schema.items ?? valuesOf(schema);
  return (choicesOf(schema) ?? (held ? [held] : [])).flatMap(shapesOf);
}

/** Limits, a default and an example, in words. */
export function notesOn(schema: Schema): string[] {
  const { maxLength, maxItems, maximum, examples } = schema;
  const notes = [
    schema.description,
    maxLength && !examples && `Up to ${maxLength} characters`,
    maxItems && `Up to ${maxItems} items`,
    // Every integer is given the largest safe one as its limit.
    maximum && maximum < Number.MAX_SAFE_INTEGER && `At most ${maximum}`,
    schema.default !== undefined && `${JSON.stringify(schema.default)} by default`,
    examples && `Such as ${JSON.stringify(examples[0])}`,
  ].filter((note) => typeof note === "string");
  return [...new Set([...notes, ...(choicesOf(schema) ?? []).flatMap(notesOn)])];
}

import { dereference, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import { anyOf, t } from "@/lib/language";
import type { FieldErrors } from "@/lib/platform/problem";
import { isJsonObject, type JsonObject } from "./json-object";
import { withinTimeLimit } from "./time-limit";

const MOST_REPORTED = 20;

function obstacleIn(schema: JsonObject): string | null {
  try {
    const parts = dereference(structuredClone(schema) as Schema);
    for (const part of Object.values(parts)) {
      if (typeof part === "object" && part.__absolute_ref__ && !(part.__absolute_ref__ in parts))
        return t("The schema refers to “{ref}”, which is not part of it.", {
          ref: String(part.$ref).slice(0, 200),
        });
    }
    return null;
  } catch {
    return t("This is not a JSON Schema that can be read.");
  }
}

/** Why one of these schemas cannot be used, if one cannot. Nothing is fetched, so each must hold all that it refers to. */
export function schemaObstacle(personId: string, schemas: JsonObject[]): string | null | undefined {
  if (schemas.length === 0) return null;
  return withinTimeLimit(personId, () => [...new Set(schemas)].map(obstacleIn).find(Boolean));
}

const stepsOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));

/** The value of the keyword that an error is about. Its location goes through each `$ref`. */
function ruleAt(
  root: Schema,
  parts: Record<string, Schema | boolean>,
  { keywordLocation }: OutputUnit,
): unknown {
  let part: unknown = root;
  for (const step of stepsOf(keywordLocation)) {
    const target = step === "$ref" && isJsonObject(part) && part.__absolute_ref__;
    part = typeof target === "string" ? parts[target] : Object(part)[step];
  }
  return part;
}

function explain(keyword: string, rule: unknown): string {
  const limit = Number(rule);
  switch (keyword) {
    case "required":
      return t("Fill this in.");
    case "maximum":
      return t("Enter {limit} or less.", { limit: String(rule) });
    case "minimum":
      return t("Enter {limit} or more.", { limit: String(rule) });
    case "exclusiveMaximum":
      return t("Enter less than {limit}.", { limit: String(rule) });
    case "exclusiveMinimum":
      return t("Enter more than {limit}.", { limit: String(rule) });
    case "multipleOf":
      return t("Enter a multiple of {step}.", { step: String(rule) });
    case "maxLength":
      return t("Use at most {most, number} characters.", { most: limit });
    case "minLength":
      return limit > 1 ? t("Use at least {min} characters.", { min: limit }) : t("Fill this in.");
    case "maxItems":
      return t("A list holds at most {most}.", { most: limit });
    case "minItems":
      return t("Add at least {min}.", { min: limit });
    case "enum":
    case "const":
      return t("Choose {choices}.", { choices: anyOf([rule].flat().slice(0, MOST_REPORTED).map(String)) });
    case "false":
      return t("The agent does not take this field.");
    case "type":
      if (rule === "integer") return t("Enter a whole number.");
      return rule === "number"
        ? t("Enter a number.")
        : t("The agent expects the type “{type}” here.", { type: String(rule) });
    case "format":
      return rule === "email"
        ? t("Enter an email address, such as ada@example.com.")
        : t("The agent expects the format “{format}” here.", { format: String(rule) });
    default:
      return t("This is not in the form that the agent expects.");
  }
}

/** These only say that something inside them failed, and that error follows. */
const WRAPPERS = new Set(
  "properties patternProperties additionalProperties unevaluatedProperties items prefixItems $ref allOf anyOf if".split(
    " ",
  ),
);

function findErrors(root: Schema, args: JsonObject): [steps: string[], keyword: string, rule: unknown][] {
  const parts = dereference(root);
  const { errors } = validate(args, root, "2020-12", parts, false);
  const causes = errors.filter(({ keyword }) => !WRAPPERS.has(keyword));
  return (causes.length > 0 ? causes : errors).slice(0, MOST_REPORTED).map((error) => {
    // The library names a missing property only in its sentence.
    const missing = error.keyword === "required" ? /"(.*)"/s.exec(error.error)?.[1] : undefined;
    const path = [...stepsOf(error.instanceLocation), ...(missing === undefined ? [] : [missing])];
    return [path, error.keyword, ruleAt(root, parts, error)];
  });
}

export interface SchemaCheck {
  schema: JsonObject;
  args: JsonObject;
  /** Where `args` is in the input. */
  path: string;
}

/** What is wrong with the first arguments that do not fit their schema, by each field's path. */
export function checkAgainstSchemas(personId: string, checks: SchemaCheck[]): FieldErrors {
  if (checks.length === 0) return {};
  let at = "";
  const found = withinTimeLimit(personId, () => {
    try {
      for (const { schema, args, path } of checks) {
        at = path;
        const faults = findErrors(structuredClone(schema) as Schema, args);
        if (faults.length > 0) return faults;
      }
      return [];
    } catch {
      return undefined;
    }
  });
  if (!found)
    return {
      [at]: t("The agent's rules for these fields are faulty or too slow, so this could not be checked."),
    };
  const errors: FieldErrors = {};
  for (const [steps, keyword, rule] of found) errors[[at, ...steps].join(".")] ??= explain(keyword, rule);
  return errors;
}

import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { isJsonObject, type JsonObject } from "@/lib/agents/values/json-object";
import { inWords, visible } from "@/lib/agents/values/wording";
import { t } from "@/lib/language";

// Deeper than this, indenting would leave a phone no room for the values.
const MOST_INDENTS = 3;
const INDENT_PX = 13;

/** A value that has no parts, in words. */
export function plainValue(value: unknown): string {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (value === null || value === undefined) return t("None");
  if (typeof value === "object")
    return Object.keys(value).length > 0 ? visible(JSON.stringify(value)) : t("None");
  return value === "" ? t("Empty") : visible(String(value));
}

function hasParts(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** The parts of an object by their names in words, or of a list by their places. */
function partsOf(value: object): { key: string; label: string; part: unknown }[] {
  return Object.entries(value).map(([key, part]) => ({
    key,
    part,
    label: Array.isArray(value) ? t("Item {place}", { place: Number(key) + 1 }) : inWords(key),
  }));
}

function Parts({ value, depth }: { value: object; depth: number }): ReactNode {
  return (
    <dl className={clsx(depth === 0 ? "divide-y" : "grid grid-cols-1 gap-1 border-l pl-3")}>
      {partsOf(value).map(({ key, label, part }) => {
        const isList = Array.isArray(part) && part.length > 0 && !part.some(hasParts);
        const isNested = hasParts(part) && !isList && depth < MOST_INDENTS;
        return (
          <div
            key={key}
            // Each level's indent comes off its labels, so that all the values line up.
            style={{ "--indent": `${depth * INDENT_PX}px` } as CSSProperties}
            className={clsx(
              "grid gap-x-4 gap-y-1 wrap-anywhere",
              depth === 0 && "px-4 py-2.5",
              isNested
                ? "grid-cols-1"
                : "grid-cols-[minmax(0,1fr)_minmax(0,2fr)] @lg:grid-cols-[calc(10rem-var(--indent))_minmax(0,1fr)]",
            )}
          >
            <dt className="text-soft">{label}</dt>
            <dd className="whitespace-pre-wrap">
              {isNested ? (
                <Parts value={part} depth={depth + 1} />
              ) : isList ? (
                part.map(plainValue).join("\n")
              ) : (
                plainValue(part)
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

export function ArgumentValues({ args }: { args: JsonObject }): ReactNode {
  return hasParts(args) && <Parts value={args} depth={0} />;
}

interface Change {
  path: string;
  labels: string[];
  before: unknown;
  after: unknown;
}

function changesIn(before: unknown, after: unknown, path: string, labels: string[]): Change[] {
  const isSameKind =
    (isJsonObject(before) && isJsonObject(after)) || (Array.isArray(before) && Array.isArray(after));
  if (!isSameKind) return before === after ? [] : [{ path, labels, before, after }];
  const [old, changed] = [before, after].map((value) => new Map(Object.entries(value as object)));
  const names = new Map(
    [before, after].flatMap((value) => partsOf(value as object)).map(({ key, label }) => [key, label]),
  );
  return [...names].flatMap(([key, label]) =>
    changesIn(old?.get(key), changed?.get(key), `${path}/${key}`, [...labels, label]),
  );
}

function inOneLine(value: unknown): string {
  if (!hasParts(value)) return plainValue(value);
  return partsOf(value)
    .map(({ label, part }) => (Array.isArray(value) ? inOneLine(part) : `${label}: ${inOneLine(part)}`))
    .join(", ");
}

/** Each value that an edit changed, before and after. */
export function ArgumentChanges({ before, after }: { before: JsonObject; after: JsonObject }): ReactNode {
  const changes = changesIn(before, after, "", []);
  if (changes.length === 0) return <p className="text-[13px] text-soft">{t("Nothing was changed.")}</p>;
  return changes.map((change) => (
    <p key={change.path} className="whitespace-pre-wrap text-[13px] text-soft wrap-anywhere">
      {change.labels.join(" · ")}: <del>{inOneLine(change.before)}</del> →{" "}
      <ins className="font-medium text-ink no-underline">
        {change.after === undefined ? t("Removed") : inOneLine(change.after)}
      </ins>
    </p>
  ));
}

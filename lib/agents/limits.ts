import { t } from "@/lib/language";
import { invalidField, Problem } from "@/lib/platform/problem";

export const LIMITS = {
  kilobytes: 100,
  depth: 32,
  actions: 50,
  asked: 20,
  newPerMinute: 300,
  pending: 1000,
  waitSeconds: 60,
} as const;

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isDeeperThan(levels - 1, part));
}

/** A value as the text that is stored. Its escapes keep NUL and half a surrogate pair, which `jsonb` refuses. */
export function toBoundedJson(path: string, value: unknown): string {
  if (isDeeperThan(LIMITS.depth, value))
    throw invalidField(
      path,
      t("“{path}” is nested more than {most} levels deep.", { path, most: LIMITS.depth }),
    );
  const json = JSON.stringify(value ?? null, (_, part: unknown) => {
    // A server action's input can hold one.
    if (typeof part === "bigint") throw invalidField(path, t("The input is invalid."));
    return part;
  });
  if (Buffer.byteLength(json) > LIMITS.kilobytes * 1024)
    throw new Problem("too_large", t("“{path}” is larger than {most} KB.", { path, most: LIMITS.kilobytes }));
  return json;
}

function hasRoundedNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasRoundedNumber);
}

/** Parsing has rounded a longer number, such as a 64-bit id. The card would show one that the agent never sent. */
export function requireExactNumbers(path: string, value: unknown): void {
  if (hasRoundedNumber(value))
    throw invalidField(
      path,
      t("A number in “{path}” is too large to keep exactly. Send it as a string.", { path }),
    );
}

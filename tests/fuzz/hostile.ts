import fc from "fast-check";
import { Problem } from "@/lib/platform/problem";

/** The same cases on every run. `FUZZ_TIMES=50` runs fifty times as many, and `FUZZ_SEED` others. */
export const cases = (count) => ({
  numRuns: count * Number(process.env.FUZZ_TIMES ?? 1),
  seed: Number(process.env.FUZZ_SEED ?? 1),
  // Calls change the database, so a failure could not be replayed to shrink it.
  endOnFailure: true,
});

/** Resolves to null for a refusal that is the caller's fault, and passes on every other error. */
export async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Problem && error.status < 500) return null;
    throw error;
  }
}

const UUID = "01900000-0000-7000-8000-000000000000";

export const awkwardText = fc.constantFrom(
  ...["", " ", "\0", "a\0b", "\ud800", "a\udc00", "💸", "İß", "\u202e", "x".repeat(60), "x".repeat(5000)],
  ...["__proto__", "constructor", "toString", "'", '"', "\\", "%", "a:* & !(", "=1+1", "null", "true"],
  ...["0", "-0", "-1", "0.001", "1e400", "NaN", "2147483648", "999999999.99", "9".repeat(30), "١٢٣"],
  ...["0000-01-01", "1990-01-01", "2199-12-31", "2023-02-29", "9999-12-31", "1990-01", "2199-12"],
  ...["9999-12-31T23:59:59.9999999999Z", "JPY", "KWD", "XXX", "+23:59", "Asia/Tokyo", "lead@example.com"],
  UUID,
  "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF",
);

const numbers = fc.constantFrom(
  0,
  -1,
  0.5,
  2 ** 31 - 1,
  2 ** 31,
  -(2 ** 31) - 1,
  2 ** 53 - 1,
  1e308,
  Infinity,
);

/** Anything that JSON can carry. */
export const hostileValue = fc.oneof(
  { arbitrary: awkwardText, weight: 5 },
  { arbitrary: numbers, weight: 2 },
  fc.constantFrom(null, undefined, true, false),
  fc
    .constantFrom(
      "[]",
      "{}",
      "[null]",
      `["${UUID}"]`,
      '{"toString":1}',
      '{"not":""}',
      '{"__proto__":{"a":1}}',
      "deep",
    )
    .map((json) => () => JSON.parse(json === "deep" ? "[".repeat(20_000) + "]".repeat(20_000) : json)),
);

const keyPart = fc.oneof(awkwardText, numbers);

/** Well encoded, and shaped like the keys that lists page by. */
export const forgedCursor = fc
  .oneof(
    keyPart,
    fc.tuple(keyPart, fc.constant(UUID)),
    fc.tuple(keyPart, fc.constant("EUR"), fc.constant("ecb")),
  )
  .map((key) => Buffer.from(JSON.stringify(key)).toString("base64url"));

/** Objects are made when they are needed, so that a report of a failure stays short. */
export const made = (value) => (typeof value === "function" ? value() : value);

const PIECES = [
  ...',;\t"\n\0-.()<>&€',
  "",
  "\r\n",
  "1e9",
  "9".repeat(40),
  "31/02/",
  "__proto__",
  "\ufeff",
  "&#0;",
  "&#xd800;",
];

/** A good file with a few stretches replaced. */
export const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), fc.oneof(fc.constantFrom(...PIECES), awkwardText)), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce((file, [at, cut, put]) => file.slice(0, at) + put + file.slice(at + cut), text),
    );

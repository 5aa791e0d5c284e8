import { readFileSync } from "node:fs";
import { createTranslator } from "next-intl";
import { describe, expect, test } from "vitest";
import { LANGUAGES, say } from "@/lib/language";
import { STORED_WORDING } from "@/lib/language/stored-wording";
import { forReader } from "@/lib/platform/call-locale";
import { readMessages, readSource } from "./read-source";

const { messages, faults, storedKeys } = readSource();
// Every key that a release may have stored, from 0.1.0 on. Add to it, and never remove from it.
const everStored = JSON.parse(readFileSync("tests/language/stored-keys.json", "utf8"));

/** The values and tags that a message asks for. Throws if it is not valid ICU. */
function namesIn(message, locale) {
  const names = new Set();
  const onError = (error) => {
    const [, missing] = /variable "(\w+)" was not provided/.exec(error.message) ?? [];
    if (!missing) throw error;
    names.add(missing);
  };
  const translator = createTranslator({ locale, messages: { message }, onError });
  for (let known = -1; known < names.size; ) {
    known = names.size;
    const values = [...names].map((name) => [name, message.includes(`<${name}>`) ? String : 2]);
    translator.rich("message", Object.fromEntries(values));
  }
  return [...names].sort();
}

test("every screen's words and every refusal are marked for translation", () => {
  expect(faults).toEqual([]);
});

test("unmarked words, and words said too early, are noticed", () => {
  const source = `const early = t("Early");
    const Screen = () => <p title={open ? "Hide" : t("Show")}>Hello</p>;
    function refuse(name) { throw new Problem("invalid", \`No \${name}.\`); }`;
  const read = readMessages("screen.tsx", source);
  expect(read.messages).toEqual(["Early", "Show"]);
  expect(read.faults.map((fault) => fault.split(": ").at(-1))).toEqual([
    't("Early")',
    '"Hide"',
    "Hello",
    expect.stringContaining("No "),
  ]);
});

test("every phrase that may be stored is listed in stored-keys.json", () => {
  expect(storedKeys.filter((key) => !everStored.includes(key))).toEqual([]);
});

test("every key that was ever stored has words, which need no value that was not stored", () => {
  for (const key of everStored) {
    const english = STORED_WORDING[key] ?? key;
    expect(messages.includes(english), `${key} needs a row in STORED_WORDING`).toBe(true);
    expect(namesIn(key, "en"), key).toEqual(expect.arrayContaining(namesIn(english, "en")));
  }
});

test("a phrase that was stored before its rewording reads in today's words, in each language", () => {
  const stored = { message: "reset their password by mail" };
  expect(say(stored)).toBe("reset their password by email");
  expect(forReader("vi", () => say(stored))).toContain("mật khẩu");
});

test("every reworded key reads in Vietnamese as its new words do", () => {
  const catalogue = JSON.parse(readFileSync("messages/vi.json", "utf8"));
  for (const [key, english] of Object.entries(STORED_WORDING))
    expect(
      forReader("vi", () => say({ message: key })),
      key,
    ).toBe(catalogue[english]);
});

describe.each(Object.keys(LANGUAGES).filter((language) => language !== "en"))("%s", (language) => {
  const catalogue = JSON.parse(readFileSync(`messages/${language}.json`, "utf8"));

  test("has every message, and no other", () => {
    const used = new Set(messages);
    expect({
      missing: messages.filter((message) => !catalogue[message]),
      unused: Object.keys(catalogue).filter((message) => !used.has(message)),
    }).toEqual({ missing: [], unused: [] });
  });

  test("names the same values as the English", () => {
    expect(namesIn("{a} <b>of</b> {c, plural, other {#}}", "en")).toEqual(["a", "b", "c"]);
    for (const [english, translated] of Object.entries(catalogue))
      expect(namesIn(translated, language), english).toEqual(namesIn(english, "en"));
  });
});

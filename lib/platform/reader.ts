import { AsyncLocalStorage } from "node:async_hooks";
import Negotiator from "negotiator";
import { type Catalogue, DEFAULT_LOCALE, type Language, languageOf } from "@/lib/language/languages";
import type { Text } from "@/lib/language/phrase";
import { findReaderWith, say } from "@/lib/language/translate";
import vi from "@/messages/vi.json";
import { processWide } from "./process-wide";

const CATALOGUES: Partial<Record<Language, Catalogue>> = { vi };

/** Who is being answered: the locales that they accept, best first, and the one in use. */
const readers = processWide(
  "reader",
  () => new AsyncLocalStorage<{ accepted: string; locale: string; catalogue?: Catalogue }>(),
);

findReaderWith(() => readers.getStore());

function knownLocale(tag: string): string[] {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag);
  } catch {
    return [];
  }
}

const MOST_LOCALES = 10;

function readerFor(accepted: string, chosen: Language | null): { locale: string; catalogue?: Catalogue } {
  const tags = new Negotiator({ headers: { "accept-language": accepted } }).languages();
  const locales = tags.filter((tag) => tag !== "*").slice(0, MOST_LOCALES);
  const locale =
    locales.flatMap(knownLocale).find((tag) => !chosen || languageOf(tag) === chosen) ??
    chosen ??
    DEFAULT_LOCALE;
  return { locale, catalogue: CATALOGUES[languageOf(locale)] };
}

/** Runs `work` for someone who reads these locales, given as in an `Accept-Language` header. */
export function forReader<Value>(accepted: string, work: () => Value, chosen: Language | null = null): Value {
  return readers.run({ accepted, ...readerFor(accepted, chosen) }, work);
}

/** Once the caller is known, a language that they chose overrides their browser's. */
export function adoptLanguage(chosen: Language | null): void {
  const reader = readers.getStore();
  if (reader && chosen) Object.assign(reader, readerFor(reader.accepted, chosen));
}

/** For files and other programs, whoever asked for them. */
export function inEnglish(text: Text): string {
  return readers.run({ accepted: "", locale: DEFAULT_LOCALE }, () => say(text));
}

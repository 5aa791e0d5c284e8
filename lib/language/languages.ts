/** Each by its own name. English is written in the source, and the others in `messages/`. */
export const LANGUAGES = { en: "English", vi: "Tiếng Việt" } as const;

export type Language = keyof typeof LANGUAGES;

/** Translations by their English. */
export type Catalogue = Record<string, string>;

export const DEFAULT_LOCALE = "en-US";

/** Someone whose language we lack reads English, with their own numbers and dates. */
export function languageOf(locale: string): Language {
  const [language = ""] = locale.toLowerCase().split("-");
  return Object.hasOwn(LANGUAGES, language) ? (language as Language) : "en";
}

export function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

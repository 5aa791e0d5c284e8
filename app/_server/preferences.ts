import Negotiator from "negotiator";
import { cookies, headers } from "next/headers";
import { THEMES, type Theme } from "@/components/account/themes";

function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

/** The browser's locale, which decides how amounts and dates are typed and shown. */
export async function readLocale(): Promise<string> {
  const accepted = (await headers()).get("accept-language") ?? "";
  return new Negotiator({ headers: { "accept-language": accepted } }).languages().find(isLocale) ?? "en-US";
}

export async function readTheme(): Promise<Theme> {
  const chosen = (await cookies()).get("theme")?.value;
  return THEMES.find((theme) => theme === chosen) ?? "system";
}

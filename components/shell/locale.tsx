"use client";

import { createContext, type ReactNode, useContext } from "react";

const Locale = createContext("en-US");

export function LocaleProvider({ locale, children }: { locale: string; children: ReactNode }): ReactNode {
  return <Locale value={locale}>{children}</Locale>;
}

export function useLocale(): string {
  return useContext(Locale);
}

"use client";

import dynamic from "next/dynamic";
import type { ComponentType, ReactNode } from "react";
import { type Language, languageOf } from "@/lib/language";
import { Reader, type ReaderProps } from "./reader";

// The page's HTML names a `dynamic` component's script, so a catalogue loads beside the others and not after them.
const TRANSLATED: Partial<Record<Language, ComponentType<ReaderProps>>> = {
  vi: dynamic(() => import("./vietnamese-reader").then(({ VietnameseReader }) => VietnameseReader)),
};

/** The server's HTML stays up while a catalogue loads. */
export function LocaleProvider(props: ReaderProps): ReactNode {
  const InLanguage = TRANSLATED[languageOf(props.locale)] ?? Reader;
  return <InLanguage {...props} />;
}

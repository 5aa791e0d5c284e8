import type { ReactNode } from "react";
import { type Catalogue, findReaderWith } from "@/lib/language";

export interface ReaderProps {
  locale: string;
  catalogue?: Catalogue;
  children: ReactNode;
}

/** Tells the browser who is reading. The server has a reader for each call. */
export function Reader({ locale, catalogue, children }: ReaderProps): ReactNode {
  if (typeof window !== "undefined") findReaderWith(() => ({ locale, catalogue }));
  return children;
}

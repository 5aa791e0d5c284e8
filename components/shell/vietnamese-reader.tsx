import type { ReactNode } from "react";
import catalogue from "@/messages/vi.json";
import { Reader, type ReaderProps } from "./reader";

export function VietnameseReader(props: ReaderProps): ReactNode {
  return <Reader {...props} catalogue={catalogue} />;
}

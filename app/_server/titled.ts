import type { Metadata } from "next";
import type { Phrase } from "@/lib/language/phrase";
import { say } from "@/lib/language/translate";
import { findViewer } from "./viewer";

/** A page's `generateMetadata`, with its title in the viewer's language. */
export function titled(title: Phrase): () => Promise<Metadata> {
  return async () => {
    await findViewer();
    return { title: say(title) };
  };
}

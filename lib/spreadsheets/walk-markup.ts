import { Parser } from "htmlparser2";
import { damaged } from "./limits";

export interface MarkupVisitor {
  open?(name: string, attributes: Record<string, string>): void;
  /** `within` is the innermost open element. */
  text?(text: string, within: string): void;
  close?(name: string): void;
}

// The parser's work for each element grows with the depth.
const MAX_DEPTH = 100;

/** Streams XML, or the SGML of OFX with its unclosed elements. Names come with no namespace prefix. */
export async function walkMarkup(pieces: AsyncIterable<string>, visitor: MarkupVisitor): Promise<void> {
  const openNames: string[] = [];
  const parser = new Parser(
    {
      onopentag(qualifiedName, attributes) {
        const name = qualifiedName.slice(qualifiedName.indexOf(":") + 1);
        if (openNames.push(name) > MAX_DEPTH) throw damaged("its elements are not closed");
        visitor.open?.(name, attributes);
      },
      ontext: (text) => visitor.text?.(text, openNames.at(-1) ?? ""),
      onclosetag() {
        const name = openNames.pop();
        if (name) visitor.close?.(name);
      },
    },
    { xmlMode: true },
  );
  for await (const piece of pieces) parser.write(piece);
  if (openNames.length > 0) throw damaged("it stops before its end");
  parser.end();
}

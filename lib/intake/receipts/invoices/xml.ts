import { isUtf8 } from "node:buffer";
import { Parser } from "htmlparser2";
import iconv from "iconv-lite";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { MAX_XML_DEPTH, MAX_XML_ELEMENTS } from "../limits";

export interface XmlElement {
  /** With no namespace prefix. */
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: XmlElement[];
}

const MAX_VALUE_LENGTH = 1000;

/** The bytes count for more than the declaration, which programs often leave as it was when they convert a file. */
export function decodeXml(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const zeros = buffer.subarray(0, 8).filter((byte) => byte === 0).length;
  if (zeros >= 3) return iconv.decode(buffer, zeros >= 5 ? "utf-32" : "utf-16");
  if (isUtf8(buffer)) return iconv.decode(buffer, "utf-8");
  const declared =
    /<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(buffer.toString("latin1", 0, 200))?.[1] ?? "";
  return iconv.decode(
    buffer,
    iconv.encodingExists(declared) && !/^utf/i.test(declared) ? declared : "windows-1252",
  );
}

/** The parser knows only XML's five entities, and opens no file or address that a document names. */
export function parseXml(text: string): XmlElement {
  const document: XmlElement = { name: "", attributes: {}, text: "", children: [] };
  const open = [document];
  let count = 0;
  const parser = new Parser(
    {
      onprocessinginstruction(name) {
        if (/^!doctype/i.test(name))
          throw new Problem(
            "invalid",
            t(
              "This XML file has a DOCTYPE, which an e-invoice may not have. Ask the seller for the original.",
            ),
          );
      },
      onopentag(qualifiedName, attributes) {
        if (open.length > MAX_XML_DEPTH)
          throw new Problem(
            "too_large",
            t("This XML file is nested more than {most} levels deep.", { most: MAX_XML_DEPTH }),
          );
        if (++count > MAX_XML_ELEMENTS)
          throw new Problem(
            "too_large",
            t("This XML file has more than {most, number} elements.", { most: MAX_XML_ELEMENTS }),
          );
        const element = {
          name: qualifiedName.slice(qualifiedName.indexOf(":") + 1),
          attributes,
          text: "",
          children: [],
        };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(piece) {
        const element = open.at(-1) ?? document;
        if (element.text.length < MAX_VALUE_LENGTH)
          element.text += (element.text ? piece : piece.trimStart()).slice(0, MAX_VALUE_LENGTH);
      },
      onclosetag: () => void open.pop(),
    },
    { xmlMode: true },
  );
  parser.write(text);
  if (open.length > 1)
    throw new Problem("invalid", t("This e-invoice stops before its end. Download it again."));
  return document;
}

/** The elements at a path such as "Party/Name". A step may offer several names, as in "Name|Title". */
export function elementsAt(from: XmlElement | undefined, path: string): XmlElement[] {
  return path.split("/").reduce(
    (found, step) => {
      const names = step.split("|");
      return found.flatMap(({ children }) => children.filter(({ name }) => names.includes(name)));
    },
    from ? [from] : [],
  );
}

/** The elements of this name at any depth, apart from those inside one another. */
export function elementsNamed(from: XmlElement | undefined, name: string): XmlElement[] {
  return (from?.children ?? []).flatMap((child) =>
    child.name === name ? child : elementsNamed(child, name),
  );
}

export function textOf(element: XmlElement | undefined): string {
  return (element?.text ?? "")
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .normalize("NFC");
}

/** The first text at any of these paths, or "". */
export function textAt(from: XmlElement | undefined, ...paths: string[]): string {
  return paths.flatMap((path) => elementsAt(from, path).map(textOf)).find(Boolean) ?? "";
}

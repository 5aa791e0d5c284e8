import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";

/** How the formats that banks offer, and that are not read here, begin. */
const FORMATS: [name: string, start: RegExp][] = [
  ["QIF", /^\s*!(Type:|Account|Option:)/i],
  ["IIF", /^!(TRNS|HDR|ACCNT)\t/],
  ["MT942", /^:20:[\s\S]*^:34F:/m],
  ["BAI2", /^01,.*\/\s+02,/],
  ["CODA", /^00000\d{9}05.{100,112}\r?\n1/],
  ["Norma 43", /^11\d{30}[12]\d{17}/],
  ["CFONB 120", /^01\d{5}.{4}\d{5}[A-Z]{3}\d/],
  ["ABO (GPC)", /^074\d{16}/],
  ["NACHA", /^101[ \d]\d{9}.{21}09410/],
  ["1C", /^1CClientBankExchange/],
  ["SEPA (pain)", /^\s*<[\s\S]*xsd:pain\.\d/],
  ["Excel 2003 XML", /^\s*<[\s\S]*urn:schemas-microsoft-com:office:spreadsheet/],
  ["JSON", /^\s*(\[\s*)?\{\s*"/],
  ["RTF", /^\{\\rtf/],
];

export function refuseOtherFormats(text: string): void {
  const [format] = FORMATS.find(([, start]) => start.test(text.slice(0, 2000))) ?? [];
  if (format)
    throw new Problem(
      "invalid",
      t(
        "The file is in the {format} format, which cannot be imported. Use a CSV, XLSX, OFX, CAMT.053 or MT940 export instead.",
        { format },
      ),
    );
}

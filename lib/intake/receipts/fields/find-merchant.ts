import { anyOf, type Cell, cellAbove, type Line, squash } from "./lines";
import { parseDates } from "./parse-dates";

const HEADING_LINES = 8;
const MAX_NAME_LENGTH = 80;

const LEGAL_FORM =
  /(?:GmbH|GMBH|S[Dd][Nn][. ]*B[Hh][Dd]|\b(?:AG|KG|OHG|UG|e\.K|Inc|INC|LLC|LLP|Ltd|LTD|Limited|LIMITED|PLC|Corp|CORP|B[Hh][Dd]|S\/B|SARL|SAS|EURL|S\.? ?A|S\.?L\.?U?|S\.?[Rr]\.?[Ll]|S\.?[Pp]\.?A|S\.?n\.?c|B\.?V|N\.?V|V\.?O\.?F|Lda|LDA|Ltda|LTDA|AB|ApS|Oy))\.?$/;

const NOT_A_NAME =
  anyOf(`^(simplified|tax|cash|sales|official|payment|your)*(invoice|receipt|bill)(no|number|date|copy)?$
  taxinvoice (receipt|invoice|itinerary|folio)$ ^(rechnung|quittung|kassenbon|beleg|facture|factura|fattura|factuur|fatura|recibo|ricevuta|recu|ticket)
  scontrino documentocommerciale ^hoadon guestcheck ^(customer|merchant)?copy$ ^(original|duplicate|paid|from)$
  thankyou ^welcome$ willkommen ^bienven ^(tel|fax|phone|date|datum|fecha|data|page|seite|table|server|cashier)$
  ^(co|company|gst|vat)(reg|no|id) ^(sub)?total 領収`);

const CUSTOMER_HEADING =
  anyOf(`^(bill|billed|sold|ship|invoice)to ^(customer|client|cliente|kunde|klant)$ ^facturea
  ^facturara ^rechnungan ^spettle ^destinata`);

const STREET =
  /^(no|lot|unit)?\W*\d+\w?\b.*\b(st|street|ave|avenue|rd|road|blvd|dr|drive|way|lane|rue|bd)\b|\d{4}|\d\w?$|^(no|lot)\W*\d/i;

/** Without a greeting before the name, or a registration number or an address after it. */
function tidy(text: string): string {
  return text
    .replace(/^\W*(welcome ?to|bienvenue (chez|au|à)|willkommen (bei|im)|from:) */i, "")
    .replace(/\s*\([^)]*\d{3}[^)]*\)?\W*$/, "")
    .replace(/\s*\(?[A-Z]{0,2}\d{5,}-?\w?\)?\W*$| [·•|] .*$| [-–] .*\d.*$|, .*\d.*$/, "")
    .replace(/^[^\p{L}\d]+|[\s*=:,-]+$/gu, "");
}

function couldBeName(name: string): boolean {
  const letters = squash(name);
  return (
    letters.length >= Math.max(3, name.length / 2) &&
    name.length <= MAX_NAME_LENGTH &&
    !NOT_A_NAME.test(letters) &&
    !CUSTOMER_HEADING.test(letters) &&
    !/www\.|https?:|\w@\w|:|\d[.,]\d\d|\d{4}/i.test(name) &&
    parseDates(name).length === 0
  );
}

/** A second line that holds little but the legal form finishes the name above it. */
function fullName(cell: Cell, above: Cell | undefined): string {
  const name = tidy(cell.text);
  const isEnding = LEGAL_FORM.test(name) && squash(name.replace(LEGAL_FORM, "")).length <= 3;
  return isEnding && above && couldBeName(above.text) ? `${tidy(above.text)} ${name}` : name;
}

/** The name is near the top, in large print, over an address, and often ends in a legal form. */
export function findMerchant(lines: Line[]): string | null {
  const heading = lines.slice(0, HEADING_LINES);
  const heights = lines.flatMap((line) => line.map(({ height }) => height)).sort((a, b) => a - b);
  const usualHeight = heights[heights.length >> 1] ?? 1;
  const candidates = heading.flatMap((line, index) =>
    line.flatMap((cell) => {
      const above = cellAbove(cell, heading[index - 1]);
      const name = fullName(cell, above);
      if (!couldBeName(name) || CUSTOMER_HEADING.test(squash(above?.text ?? ""))) return [];
      const followsAddress = heading
        .slice(0, index)
        .some((earlier) => /\d{4}.*\p{L}{3}|\p{L}{3}.*\d{5}/u.test(cellAbove(cell, earlier)?.text ?? ""));
      const score =
        Math.min(2, cell.height / usualHeight) -
        0.4 * index +
        (LEGAL_FORM.test(name) ? 2.5 : 0) +
        (/\d/.test(cellAbove(cell, lines[index + 1])?.text ?? "") ? 0.8 : 0) -
        (STREET.test(name) ? 2 : 0) -
        (followsAddress ? 2 : 0);
      return [{ name, score }];
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  return best && best.score > 0 ? best.name : null;
}

import { t } from "@/lib/language";
import { isCurrencyCode } from "@/lib/money/currencies";
import { type Cell, cut, isBlank, type SheetRow, type SkippedRow, textOf, wordsOf } from "../tables/cells";
import type { Column } from "../tables/columns";
import type { Layout } from "./layout";
import { isReadable, readDateOrSerial } from "./read-date";
import { PLACEHOLDER, TOTAL, WAY_OF_PAYING } from "./vocabulary";

/** Stored, and compared with later imports, so it is the same in every language. */
export const NO_MERCHANT = "(no description)";

// Longer text is neither a placeholder nor a way of paying, and need not be compared.
const LONGEST_LABEL = 32;

const MASKED_CARD = /^\d{4}[\d -]*[*xX]{4}[*xX\d -]*[a-zA-Z]{0,2}$/;

/** An account or reference number, perhaps after a label such as "Ref:". Shorter numbers can be shops. */
const NUMBER_ALONE = /^(\p{L}{1,20}: *|[A-Z]{2}(?=\d\d))?(\d[ ./-]{0,3}){7,60}$/u;

/** Such as "Acme Visa Debit EUR": after the issuer's name, it says only what kind of card it is. */
function isCardName(words: string): boolean {
  const [, ...rest] = words.split(" ").filter((word) => !isCurrencyCode(word.toUpperCase()));
  const kind = rest.join(" ");
  return /^(visa|mastercard|mc|maestro) (debit|credit)/.test(kind) && WAY_OF_PAYING.test(kind);
}

function namesNobody(text: string): boolean {
  if (NUMBER_ALONE.test(text)) return true;
  if (text.length > LONGEST_LABEL) return false;
  const words = wordsOf(text);
  return (
    PLACEHOLDER.test(words) ||
    MASKED_CARD.test(text) ||
    isCardName(words) ||
    (WAY_OF_PAYING.test(words) && !/^(payment|transfer)$/.test(words))
  );
}

/** The best of the row's texts. It is empty only where the row has none. */
export function readMerchant(cells: Cell[], layout: Layout): string {
  const at = (column: Column | undefined): string => textOf(column && cells[column.index]);
  const own = at(layout.merchant);
  const saysWho = (text: string): boolean => text !== layout.holder && !namesNobody(text);
  if (own && (layout.merchantIsChosen || saysWho(own))) return own;
  const texts = [own, ...layout.descriptions.map(at)];
  const isText = (text: string): boolean =>
    text !== layout.holder && !PLACEHOLDER.test(wordsOf(text)) && !NUMBER_ALONE.test(text);
  return (
    texts.find(saysWho) ??
    [...texts, ...layout.lastResorts.map(at)].find(isText) ??
    texts.find((text) => NUMBER_ALONE.test(text)) ??
    own
  );
}

/** Where money came in, the payee is the account's holder, and the payer is the other party. */
export function readPayer(cells: Cell[], { payer, holder, merchantIsChosen }: Layout): string | undefined {
  const text = textOf(payer && cells[payer.index]);
  return merchantIsChosen || text === holder || namesNobody(text) ? undefined : text;
}

/** The rows, with text that runs on below a row taken into it. "DEBIT PURCHASE" then gives way to the shop's name. */
export function joinContinuedRows(
  rows: SheetRow[],
  { date, merchant }: Layout,
): { joined: SheetRow[]; absorbed: SkippedRow[] } {
  if (!date || !merchant) return { joined: rows, absorbed: [] };
  const textIn = ({ cells }: SheetRow): string => textOf(cells[merchant.index]);
  const continues = (row: SheetRow): boolean =>
    row.cells.every((cell, index) => index === merchant.index || isBlank(cell)) &&
    /\p{L}{2}/u.test(textIn(row)) &&
    !TOTAL.test(wordsOf(textIn(row)));
  // Small print and headings are few, or stand below the last row, where text that runs on is all through the table.
  const lastFull = rows.findLastIndex((row) => !continues(row));
  const between = rows.slice(0, Math.max(lastFull, 0)).filter(continues).length;
  const runsOn = between * 5 >= rows.length - between;
  const joined: SheetRow[] = [];
  const absorbed: SkippedRow[] = [];
  for (const [index, row] of rows.entries()) {
    const above = joined.at(-1);
    const isBelow =
      above &&
      rows[index - 1]?.row === row.row - 1 &&
      continues(row) &&
      isReadable(readDateOrSerial(above.cells[date.index]));
    if (!isBelow || !(runsOn || namesNobody(textIn(above)))) joined.push(row);
    else {
      const text = namesNobody(textIn(above)) ? textIn(row) : cut(`${textIn(above)} ${textIn(row)}`, 1000);
      absorbed.push({ row: row.row, reason: t("Its text was added to row {row}.", { row: above.row }) });
      joined[joined.length - 1] = {
        row: above.row,
        cells: Object.assign([...above.cells], { [merchant.index]: text }),
      };
    }
  }
  return { joined, absorbed };
}

import type { Cell } from "../tables/cells";
import type { DecimalMark } from "./options";
import { isCurrencySign } from "./read-currency";

export type Direction = "spending" | "back";

/** Most of a statement is spending, so this share of its rows shows how spending is written. */
export const CLEAR_MAJORITY = 0.75;

/** An amount taken apart, before the file's decimal mark and sign are known. */
export interface WrittenAmount {
  cell: Cell;
  /** The plain decimal that the digits mean with each mark, where they mean one. */
  size: Partial<Record<DecimalMark, string>>;
  negative: boolean;
  /** From a DR or CR beside the digits. */
  direction?: Direction;
  /** A currency's code or symbol. */
  currencySign?: string;
}

const PARTS = /^(\D*?)([.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-?(?= |$))?(\D*)$/;
const MARK = /(?<![A-Z])(?:CR|DR|DB|C|D|S|H)(?![A-Z$/Č])\.?/i;

// Exports write 4.98 as 4.9800000000000004. Intl rounds a decimal string exactly.
const FLOAT_NOISE = /^\d{0,3}(0{5}|9{5})/;
const sixDecimals = new Intl.NumberFormat("en", { useGrouping: false, maximumFractionDigits: 6 });

function sizeWith(mark: DecimalMark, digits: string): string | undefined {
  const [whole = "", decimals = "0", ...rest] = digits.split(mark);
  const grouped = whole.replace(/\D/g, "_");
  // Threes, or the Indian twos before a last three.
  const wellGrouped = /^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d{2})+_\d{3})$/.test(grouped);
  if (!wellGrouped || rest.length > 0 || /\D/.test(decimals)) return undefined;
  const size = `${grouped.replaceAll("_", "") || "0"}.${decimals}`;
  return FLOAT_NOISE.test(decimals) ? sixDecimals.format(size as Intl.StringNumericLiteral) : size;
}

export function readAmount(cell: Cell | undefined): WrittenAmount | undefined {
  if (typeof cell === "number") {
    // Six decimals keep every currency's own, and drop the noise of a binary fraction.
    const size = Math.abs(cell).toFixed(6);
    return { cell, size: { ".": size, ",": size }, negative: cell < 0 };
  }
  if (cell === undefined || cell.length > 60) return undefined;
  const text = cell
    .normalize("NFKC")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\p{Cf}/gu, "")
    .replaceAll("’", "'")
    .trim()
    .replace(/^'|(?<=\b(?:kr|fr|rs|rp))\./gi, "")
    .replace(/^[▲△]/, "-")
    .replace(/^(-?)\\(?=\d)/, "$1¥");
  const [, before = "", digits, after = ""] = PARTS.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const around = `${before} ${after}`;
  const [mark] = MARK.exec(around) ?? [];
  const currencySign =
    around
      .replace(MARK, "")
      .replace(/[-+()\s]/g, "")
      .toUpperCase() || undefined;
  if (currencySign && !isCurrencySign(currencySign)) return undefined;
  const size = { ".": sizeWith(".", digits), ",": sizeWith(",", digits) };
  if (!size["."] && !size[","]) return undefined;
  const direction = mark ? (/^[CH]/i.test(mark) ? "back" : "spending") : undefined;
  return { cell, size, negative: /[-(]/.test(around), direction, currencySign };
}

export function isZero({ size }: WrittenAmount): boolean {
  return !/[1-9]/.test(size["."] ?? size[","] ?? "");
}

/** The amount with its sign, in whole thousandths, which add up exactly. NaN where the mark does not fit. */
export function thousandthsOf({ size, negative }: WrittenAmount, mark?: DecimalMark): number {
  const thousandths = Math.round(Number(mark ? size[mark] : (size["."] ?? size[","])) * 1000);
  return negative ? -thousandths : thousandths;
}

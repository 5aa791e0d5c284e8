import Big from "big.js";
import { elementsAt, textAt, textOf, type XmlElement } from "./xml";

export interface Party {
  name: string;
  address: string;
  taxId: string;
}

/** What an e-invoice states, in any format. Amounts have the sign that it wrote. */
export interface Invoice {
  isCreditNote: boolean;
  number: string;
  /** As written: the year, month and day, and perhaps a time. */
  date: string;
  currency: string;
  seller: Party;
  buyer: Party;
  items: { name: string; quantity?: Big; amount?: Big }[];
  notes: string[];
  net?: Big;
  tax?: Big;
  taxRates: { rate?: Big; amount?: Big }[];
  /** With tax, and before anything that was paid earlier. */
  gross?: Big;
  rounding?: Big;
  prepaid?: Big;
  due?: Big;
}

/** The document types of UNTDID 1001 that EN 16931 treats as credit notes. */
export const CREDIT_NOTE_CODES = [
  "81",
  "83",
  "261",
  "262",
  "296",
  "308",
  "381",
  "396",
  "420",
  "458",
  "502",
  "503",
  "532",
];

export function toNumber(text: string): Big | undefined {
  return /^[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})(e[+-]?\d)?$/i.test(text)
    ? new Big(text.replace(/^\+/, ""))
    : undefined;
}

export function numberAt(from: XmlElement | undefined, ...paths: string[]): Big | undefined {
  return toNumber(textAt(from, ...paths));
}

/** A foreign invoice states its tax a second time, in the seller's own currency. */
export function amountIn(currency: string, from: XmlElement | undefined, path: string): Big | undefined {
  return toNumber(
    textOf(elementsAt(from, path).find(({ attributes }) => (attributes.currencyID ?? currency) === currency)),
  );
}

export function addressAt(from: XmlElement | undefined, ...paths: string[]): string {
  return paths
    .map((path) => textAt(from, path))
    .filter(Boolean)
    .join(", ");
}

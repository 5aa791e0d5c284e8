import type { DateOrder, ReadingHints } from "../protocol";
import { anyOf, cellAbove, type Line, squash, textOf } from "./lines";
import { type PrintedDate, parseDates } from "./parse-dates";

interface Candidate extends PrintedDate {
  score: number;
}

const DAY_MS = 86_400_000;
const MOST_YEARS_OLD = 15;

/** The first match wins. */
const labelScores: [RegExp, number][] = [
  [anyOf("(rechnungs|beleg)datum rechnungsundl invoicedate"), 5],
  [
    anyOf(`due(date|on|by)?$ payby payableby expir exp$ valid until before return warranty birth period next
      fallig zahlbar zahlungsziel bis(zum)?$ gultig zeitraum echeance limite avantle jusqu vencim vence hasta
      scadenza entro verval uiterlijk voor$ (valido|pagar|pagamento)ate`),
    -10,
  ],
  [
    anyOf(`deliver ship order arriv checkin depart checkout service liefer leistung bestell anreise abreise
      livraison commande entrega pedido consegna ordine lever encomenda`),
    0.5,
  ],
  [
    anyOf(`issue invoice receipt billdate datepaid rechnung ausstell factur fattura fatura factuur emiss?i[oa]
      expedicion documento 発行`),
    4,
  ],
  [anyOf("dat[eau] fecha ngay tarikh 日付 日期"), 3],
];

function scoreLabel(label: string | undefined): number | undefined {
  const letters = squash(label ?? "").slice(-32);
  return labelScores.find(([words]) => words.test(letters))?.[1];
}

function listCandidates(lines: Line[]): Candidate[] {
  return lines.flatMap((line, lineIndex) =>
    line.flatMap((cell, cellIndex) =>
      parseDates(cell.text).map((date, index, dates) => {
        const before = cell.text.slice(dates[index - 1]?.end ?? 0, date.start);
        const neighbours = [line[cellIndex - 1], cellAbove(cell, lines[lineIndex - 1])];
        // A neighbour that holds a date is that date's label, not this one's.
        const [left, above] = neighbours.map((near) => (near && !/\d\d/.test(near.text) ? near.text : ""));
        const label =
          scoreLabel(before) ?? (squash(before) ? 1 : (scoreLabel(left) ?? scoreLabel(above) ?? 1));
        const hasTime = /\d[:h]\d\d/.test(textOf(line));
        const isPartOfCode =
          /[A-Z\d][-/]$|#$/.test(before) || /^[-/][A-Z\d]{3}/.test(cell.text.slice(date.end));
        const isRange =
          dates.length > 1 && /^\W*(to|au|al|bis)?\W*$/.test(cell.text.slice(dates[0]?.end, dates[1]?.start));
        return { ...date, score: isPartOfCode || isRange ? 0 : label + (hasTime ? 2 : 0) };
      }),
    ),
  );
}

/** The order that the receipt's own dates prove: by a day above 12, or by one date written in two ways. */
function findShownOrder(dates: PrintedDate[]): DateOrder | undefined {
  const certain = dates
    .filter(({ readings }) => readings.dmy === readings.mdy)
    .map(({ readings }) => readings.dmy);
  const orders = (["dmy", "mdy"] as const).filter((order) =>
    dates.some(
      ({ readings, shownOrder }) =>
        shownOrder === order || (readings.dmy !== readings.mdy && certain.includes(readings[order])),
    ),
  );
  return orders.length === 1 ? orders[0] : undefined;
}

export function findDate(
  lines: Line[],
  hints: ReadingHints,
  localOrder: DateOrder | undefined,
): string | null {
  const today = Date.parse(hints.today);
  // Somewhere it is already tomorrow.
  const isPlausible = (date: string | undefined): date is string =>
    date !== undefined &&
    Date.parse(date) <= today + DAY_MS &&
    Date.parse(date) >= today - MOST_YEARS_OLD * 365 * DAY_MS;

  const candidates = listCandidates(lines).filter(({ score }) => score !== 0);
  const receiptOrder = findShownOrder(candidates) ?? localOrder;
  const ranked = candidates
    .filter(({ score, readings }) => score > 0 && Object.values(readings).some(isPlausible))
    .map((candidate, _, all) => {
      const repeats = all.filter(
        ({ readings }) => String(Object.values(readings)) === String(Object.values(candidate.readings)),
      );
      return { ...candidate, score: candidate.score + (repeats.length > 1 ? 0.5 : 0) };
    })
    .sort((a, b) => b.score - a.score);

  const readings = ranked[0]?.readings;
  if (!readings) return null;
  const shown = receiptOrder && readings[receiptOrder];
  if (shown) return isPlausible(shown) ? shown : null;
  const possible = [...new Set(Object.values(readings).filter(isPlausible))];
  return (possible.length === 1 ? possible[0] : hints.dateOrder && readings[hints.dateOrder]) ?? null;
}

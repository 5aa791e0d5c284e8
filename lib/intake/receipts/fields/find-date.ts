import type { DateOrder, ReadingHints } from "../protocol";
import { anyOf, type Cell, cellAbove, type Found, type Line, squash, textOf } from "./lines";
import { type PrintedDate, parseDates } from "./parse-dates";

interface Candidate extends PrintedDate {
  score: number;
  cell: Cell;
}

const DAY_MS = 86_400_000;
const MOST_YEARS_OLD = 15;
const MAX_LABEL_LENGTH = 30;
const UNLABELLED = 1;
const NEVER = -10;

/** The first match wins. */
const labelScores: [RegExp, number][] = [
  [anyOf("^next"), NEVER],
  // These outrank a date with a time, which on a ticket is that of the journey.
  [
    anyOf(`(rechnungs|beleg|kauf)datum rechnungsundl (invoice|issue|purchase)date issued(on)?$
      dateof(issue|purchase) (purchased|paid)on$ datepaid`),
    6,
  ],
  [
    anyOf(`due(date|on|by)?$ payby payableby expir exp$ valid(to|thru|through)?$ until$ before$ (return|exchange)s?(by)?$ warranty birth period
      fallig zahlbar zahlungsziel (?<!^i)bis(zum)?$ gultig zeitraum echeance limite avantle jusqu vencim ^vence hasta(el)?$
      scadenza (?<!c)entro(il)?$ verval uiterlijk voor$ (valido|pagar|pagamento)ate
      hanthanhtoan hansudung ^hsd denngay ^tungay 期限 期間 有効`),
    NEVER,
  ],
  // On an invoice this may be the day by which to pay.
  [anyOf("paymentdate reglement"), 2],
  // A hotel's bill falls on the last day of the stay.
  [anyOf("depart checkout abreise salida partenza vertrek"), 2],
  [
    anyOf(`deliver ship order arriv checkin service liefer leistung bestel anreise
      livraison commande entrega pedido consegna ordine lever encomenda`),
    0.5,
  ],
  [
    anyOf(`issue invoice receipt billdate rechnung ausstell factur fattura fatura factuur emiss?i[oa]
      expedicion documento 発行`),
    4,
  ],
  [anyOf("dat[eau] fecha ngay thoigian tarikh 日付 日期 日時 [用引]日"), 3],
];

function scoreLabel(label: string): number | undefined {
  const letters = squash(label).slice(-32);
  return labelScores.find(([words]) => words.test(letters))?.[1];
}

/** The label stands before the date, to its left or above it. A neighbour with a number labels something else. */
function scorePlace(before: string, neighbours: (Cell | undefined)[]): number {
  const isFreeLabel = (text: string): boolean => text.length <= MAX_LABEL_LENGTH && !/\d\d/.test(text);
  const labels = squash(before) ? [before] : neighbours.map((cell) => cell?.text ?? "").filter(isFreeLabel);
  return labels.map(scoreLabel).find((score) => score !== undefined) ?? UNLABELLED;
}

function isRange(text: string, [from, until]: PrintedDate[]): boolean {
  return (
    until !== undefined &&
    /^\W*(to|au|al|bis|tot|den|đến)?\W*$|[~〜]/i.test(text.slice(from?.end, until.start))
  );
}

function listCandidates(lines: Line[]): Candidate[] {
  return lines.flatMap((line, lineIndex) => {
    const timeBonus = /\d[:h]\d\d/.test(textOf(line)) ? 2 : 0;
    // In a list of charges, the heading "Date" says nothing of the bill's own date.
    const isCharge = /(^|[^\d.])\d+[.,]\d\d$/.test(textOf(line));
    return line.flatMap((cell, cellIndex) => {
      const dates = parseDates(cell.text);
      return dates.flatMap((date, index) => {
        const before = cell.text.slice(dates[index - 1]?.end ?? 0, date.start);
        const isPartOfCode =
          /[A-Z\d](?<!:\d\d)[-/]$|#$/.test(before) || /^[-/][A-Z\d]{3}/.test(cell.text.slice(date.end));
        const isTimed = /^ ?\d\d?:\d\d/.test(cell.text.slice(date.end));
        if (isPartOfCode && !isTimed && !/date/i.test(before)) return [];
        const above = isCharge ? undefined : cellAbove(cell, lines[lineIndex - 1]);
        const place = scorePlace(before, [line[cellIndex - 1], above]);
        const isPeriod =
          isRange(cell.text, dates) ||
          /\d月.*\d月/.test(textOf(line)) ||
          /^[^~〜]{0,14}[~〜]/.test(cell.text.slice(date.end));
        return [{ ...date, cell, score: isPeriod ? NEVER : place + timeBonus }];
      });
    });
  });
}

function isSameDate(a: PrintedDate, b: PrintedDate): boolean {
  return a.readings.dmy === b.readings.dmy && a.readings.mdy === b.readings.mdy;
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

/** Somewhere it is already tomorrow. */
export function isRecent(date: string | undefined, today: string): boolean {
  const days = (Date.parse(today) - Date.parse(date ?? "")) / DAY_MS;
  return days >= -1 && days <= MOST_YEARS_OLD * 365;
}

export function findDate(
  lines: Line[],
  hints: ReadingHints,
  localOrder: DateOrder | "ymd" | undefined,
): Found | null {
  const isPlausible = (date: string | undefined): date is string => isRecent(date, hints.today);
  const candidates = listCandidates(lines).map((date) =>
    localOrder === "ymd" && date.yearFirst
      ? { ...date, readings: { dmy: date.yearFirst, mdy: date.yearFirst } }
      : date,
  );
  const receiptOrder = findShownOrder(candidates) ?? (localOrder === "ymd" ? undefined : localOrder);
  const ranked = candidates
    .filter(({ score, readings }) => score > 0 && Object.values(readings).some(isPlausible))
    .map((candidate, _, all) => {
      const repeats = all.filter((other) => isSameDate(other, candidate));
      return { ...candidate, score: candidate.score + (repeats.length > 1 ? 0.5 : 0) };
    })
    .sort((a, b) => b.score - a.score);

  if (!ranked[0]) return null;
  const { readings, cell } = ranked[0];
  const possible = [...new Set(Object.values(readings).filter(isPlausible))];
  const value =
    (receiptOrder && readings[receiptOrder]) ??
    (possible.length === 1 ? possible[0] : hints.dateOrder && readings[hints.dateOrder]);
  return isPlausible(value) ? { value, cells: [cell] } : null;
}

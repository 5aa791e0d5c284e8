import { anyOf, squash } from "./lines";

export type AmountKind =
  /** Counts, points, savings and the like. */
  | "unrelated"
  | "subtotal"
  | "tax"
  | "tip"
  | "fee"
  | "discount"
  | "rounding"
  | "total"
  /** A total with tax, which may still cover only one rate. */
  | "gross_total"
  /** A total whose wording says that nothing follows it. */
  | "grand_total"
  /** What is left to pay, which a deposit can make less than the total. */
  | "balance"
  /** A negative total. */
  | "refund"
  | "cash"
  | "card"
  | "change";

export const TOTAL_KINDS: (AmountKind | undefined)[] = ["total", "gross_total", "grand_total", "balance"];

const TAX = "(tax|vat|gs[ti]|hst|mwst|ust|mehrwertsteuer|umsatzsteuer|tva|iva|btw|moms)";
const TOTAL = "(total|totaal|amount|amt|summe|betrag|gesamt|montant|importe|importo|bedrag|valor)";

/** In English, German, French, Spanish, Italian, Dutch, Portuguese and a few more. The first match wins. */
const labels: [AmountKind, RegExp][] = [
  [
    "unrelated",
    anyOf(`qty quantity totalitem itemcount itemssold saving saved points? punkte loyalty suggest previous
      remainingbalance cardbalance availablebalance creditlimit capital kapital ubertrag carried skonto
      cashback (per|par|por|pro)(person|couvert|guest|comensal) 点数`),
  ],
  [
    "change",
    anyOf(`(?<!ex)change ruckgeld zuruck wechselgeld rendu ^monnaie cambio vuelto devol(ver|ucion) ^resto$
      wisselgeld terug troco tienth[ou] tralai kembali 釣 找零`),
  ],
  ["grand_total", anyOf(`(rounded|roundd)total total.*(after|rounded) afterround afteradj`)],
  ["rounding", anyOf("roun?r?d[ie] ^round rundung arrondi redondeo arrotond afrond arredond")],
  [
    "subtotal",
    anyOf(`s[uo]b?total subtotaal soustotal zwischensumme parziale parcial exc[lh] exkl zzgl before${TAX} pretax
      (sin|sem|senza|hors|ohne|zonder|ex|totals)${TAX} totalht montantht horstax ^ht$ netto netamount
      imponib taxable ^(ride|trip|air)?fare$ ^base iliquido incidencia tienhang tamtinh 小計 小计 税抜`),
  ],
  [
    "tax",
    anyOf(
      `${TAX}(es)?included(in|$)(?<!${TOTAL}.*) ^(total)?(includes?|incl|inkl|dont|davon|enth[a-z]*)${TAX}$(?<!total.*)
      ^gesamt(betrag|summe)${TAX}$`,
    ),
  ],
  [
    "grand_total",
    anyOf(`(grand|nett?|final)total total(paid|charged?$) ${TOTAL}(topay|tobepaid|charged) ${TOTAL}.*payable(?<!${TAX}payable)
      gesamt(betrag|summe|preis) rechnungs(betrag|summe) end(betrag|summe) zuzahlen zahlbetrag
      (net|total|montant)apayer total(factura|fatura|general|geral) apagar importetotal
      totale(complessivo|documento|fattura) dapagare te(betalen|voldoen) factuur(bedrag|totaal) invoice(total|amount)
      valortotal attbetala dozaplaty tongcong tongthanhtoan 合計 合计 (請求|利用|領収)金額`),
  ],
  ["gross_total", anyOf(`${TOTAL}.*in([ck]l|c${TAX}) ttc tvac brutto (con|com|with|met|totalc)${TAX}`)],
  ["balance", anyOf("(amount|amt|balance|total|payment)due ^balance ^topay apayer restbetrag ^solde ^saldo")],
  [
    "tip",
    anyOf(
      "^(add|added|plus|charge|card|server)?tips?(amount)?$ totaltip gratuity trinkgeld pourboire propina ^mancia fooi gorjeta",
    ),
  ],
  ["discount", anyOf("disc?ount ^disc coupon rabatt nachlass remise descuento sconto korting desconto 値引")],
  [
    "tax",
    anyOf(`^${TAX} ${TAX}(es|amount|amt|betrag|total|e)?$ ${TOTAL}(de|do|of)?${TAX} impost impuest 税`),
  ],
  [
    "fee",
    anyOf("service svc shipping delivery surcharge versand livraison envio spedizione verzend coperto"),
  ],
  [
    "cash",
    anyOf(`^c?ash(?!ier) cash(paid|tend|rec) tender deposit anzahlung acompte anticipo acconto aanbetaling ^paidamo?u?n?t received ^(geg)?bar(geld|zahlung)?$ gegeben
      especes efectivo entregado contant dinheiro numerario tienmat khachdua tunai 預 現金 现金`),
  ],
  [
    "card",
    anyOf(`eftpos visa master amex americanexpress discover debit credit card maestro paypal ^paid amountpaid ^payment
      karte bezahlt carte ^cb ^paye tarjeta pagado pagato pagamento bancomat ^pin betaald cartao multibanco`),
  ],
  [
    "total",
    anyOf(
      "total totaal ^tot$ ^(fuel)?sale$ ^purchase$ ^(ticket|sale|purchase|transaction)amount$ summe gesamt ^(amount|betrag|montant|importe|importo|bedrag)$ ^suma razem ^tong thanhtoan",
    ),
  ],
];

/** "Total" is the word that matters most, so one misread letter in it is forgiven. */
const NEARLY_TOTAL = /^[a-z]otal|t[a-z]tal|to[a-z]al|tot[a-z]l|^tota(?!al)[a-z]?|^otal/;

export function kindOfLabel(label: string): AmountKind | undefined {
  const letters = squash(label);
  const match = (text: string): AmountKind | undefined => labels.find(([, words]) => words.test(text))?.[0];
  return match(
    /tota/.test(letters) ? letters.replace(/^tota(?![al])/, "total") : letters.replace(NEARLY_TOTAL, "total"),
  );
}

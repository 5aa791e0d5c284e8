import { anyOf, squash } from "./lines";

export type AmountKind =
  /** Counts, points, savings and the like. */
  | "unrelated"
  | "subtotal"
  | "tax"
  /** On a Japanese till, the goods to which one rate of tax applies. */
  | "tax_base"
  | "tip"
  | "fee"
  | "discount"
  | "rounding"
  /** The total of the goods at one rate of tax. */
  | "part_total"
  | "total"
  /** A total with tax, which may still cover only one rate. */
  | "gross_total"
  /** A total whose wording says that nothing follows it. */
  | "grand_total"
  /** What is left to pay, which a deposit can make less than the total. */
  | "balance"
  /** A total that is paid back. */
  | "refund"
  | "cash"
  | "card"
  | "change";

export const TOTAL_KINDS: (AmountKind | undefined)[] = ["total", "gross_total", "grand_total", "balance"];

const TAX =
  "(tax(?!i|[a-z]{2}le|ab)|vat|gs[ti]|hst|mwst|ust|(mehrwert|umsatz)?steuer|tva|iva|btw|moms|mva|alv$|ptu|dph|thue|gtgt)";
/** Those that no dish or product ends in, as a crust does in "ust". */
const TAX_ENDING = "(tax|vat|[ghpq]st|mwst|steuer|tva|tps|tvq|btw|moms|gtgt)";
const TOTAL = "(total|totaal|amount|amt|summe|betrag|gesamt|montant|importe|importo|bedrag|valor|suma)";

/** In English, German, French, Spanish, Italian, Dutch, Portuguese and a few more. The first match wins. */
const labels: [AmountKind, RegExp][] = [
  [
    "unrelated",
    anyOf(`qty quantity totalitem itemcount itemssold saving saved points? punkte loyalty suggest previous
      remainingbalance cardbalance availablebalance creditlimit capital kapital ubertrag carried skonto
      cashback (per|par|por|pro)(person|couvert|guest|comensal) ^phieu ^hoadon soluong solurong tongsl ^diem tietkiem
      opodatk exempt ^esente fuoricampo eligible voordeel spar(at|t|en)$ economi ahorr risparm 点数 対[象像]金額 残高 番号`),
  ],
  ["tax_base", anyOf("[対刘][象像](?!.*税[額等]?$)")],
  [
    "change",
    anyOf(`(?<!ex)change rue?ckge[li]d zurue?ck wechselgeld rendu ^monnaie cambio vuelto devol(ver|ucion) ^resto$
      wisselgeld terug troco tienth(oi|u[ar]|ra?$) tralai thoilai ^arendre ^vaxel ^veksel ^til+ba[gk][ae] byttepenge takaisin ^reszta ^cg$ ^chng kembali 釣 找零`),
  ],
  ["grand_total", anyOf(`(rounded|roundd)total total.*(after|rounded) afterround afteradj`)],
  [
    "refund",
    anyOf(`^(total)?refund(ed|total|amount|due)?$ ^amountrefunded ^totalcredit$ gutschriftsbetrag
    erstattungsbetrag ^totalavoir ^返金`),
  ],
  // These hold the word for a total, or for leaving the tax out.
  ["discount", anyOf("値引 割引 giamgia dagiam tonggiam chietkhau khuyenmai")],
  [
    "tax",
    anyOf(
      `^(zzgl|zuzuglich|plus)(ges[a-z]*)?${TAX} 消費税 [内外]税 税(額|合計) ^(tong|cong)?(tien)?thue(?!suat)`,
    ),
  ],
  ["rounding", anyOf("r[ou]un?r?d[ie] ^round rundung arrondi redondeo arrotond afrond arredond")],
  [
    "subtotal",
    anyOf(`s[uo]b?total ^subt(ot|tl?|l)$ ^oustotal delsum mellansumma valisumma subtotaal soustotal zwischensumme parziale parcial exc[lh] exkl zzgl before${TAX} pretax
      (sin|sem|senza|hors|ohne|zonder|ex|totals)${TAX} totalht montantht horstax ^ht$ netto netamount
      imponib taxable ^(ride|trip|air)?fare$ ^base iliquido incidencia tienhang tamtinh (truoc|chua(co)?)(thue|vat) ^nett?$
      ^小[計叶十肚]?$ 小計 税抜 商品(合計|代金)`),
  ],
  [
    "tax",
    anyOf(
      `${TAX}(es)?included(in|$)(?<!${TOTAL}.*) ^(total)?(includes?|including|incl|inkl|inklusive|dont|davon|darin[a-z]*|dicui|waarvan|varav|enth[a-z]*)${TAX}$(?<!total.*)
      ^gesamt(betrag|summe)${TAX}$`,
    ),
  ],
  [
    "grand_total",
    anyOf(`(grand|nett?|final)total total(paid|charged?$) ${TOTAL}(topay|tobepaid|charged) ${TOTAL}.*payable(?<!${TAX}payable)
      gesamt(betrag|summe|preis) rechnungs(betrag|summe) end(betrag|summe) zuzahlen zahlbetrag
      (net|total|montant)apayer ^montant(du|reel|final)$ total(factura|fatura|general|geral) apagar importetotal
      totale(complessivo|documento|fattura) dapagare te(betalen|voldoen) factuur(bedrag|totaal) invoice(total|amount)
      valortotal att?betal[ae] ^abetale maksettava zaplatit fizetendo kuhrade naleznosc dozaplaty tongcong tong.*t(hanh)?toan phai(tra|t(hanh)?toan) cantra
      合(計|[营言]?十) (現|総|買上げ?)計 (請求|利用|領収)金?額`),
  ],
  [
    "gross_total",
    anyOf(
      `${TOTAL}.*in([ck]l|[ck]${TAX}) ${TOTAL}.*${TAX}(enthalten|compris) ^tong.*gom 税込金額 ttc tvac brutto (con|com|with|met|totalc)${TAX}`,
    ),
  ],
  [
    "balance",
    anyOf(
      "(amount|amt|balance|total|payment)due ^balance ^due$ duepayable ^topay apayer restbetrag ^solde ^saldo ^baki$",
    ),
  ],
  [
    "tip",
    anyOf(
      "^(add|added|plus|charge|card|server|x)?tips?(amount)?$ totaltip gratuity autograt trinkgeld pourboire propina ^mancia fooi gorjeta",
    ),
  ],
  [
    "discount",
    anyOf("disc?ount ^disc coupon promo rabat nachlass remise reduction descuento sconto korting desconto"),
  ],
  [
    "tax",
    anyOf(`^${TAX} ${TAX_ENDING}(es|amount|amt|betrag|total|e|[a-d])?$ ${TOTAL}(de|do|of|dela)?${TAX} salestax
      impost impuest cuota 税`),
  ],
  [
    "fee",
    anyOf("service svc shipping delivery surcharge versand livraison envio spedizione verzend coperto"),
  ],
  [
    "cash",
    anyOf(`^c?ash(?!ier) ^catend cash(paid|tend|rec) tender deposit anzahlung acompte anticipo acconto caparra aanbetaling ^paidamo?u?n?t received ^accepted inserted ^(geg)?bar(geld|zahlung)?$ gegeben
      especes efectivo entregado [ck]ontant comptant kateinen dinheiro numerario tienmat khach(dua|dura|tra) gotowka tunai 預 現金 现金`),
  ],
  [
    "card",
    anyOf(`eftpos visa master amex americanexpress discover debit credit card maestro paypal ^paid ^charge$ amountpaid ^payment
      karte bezahlt carte ^cb ^paye tarjeta pagado pagato pagamento bancomat ^pin betaald cartao multibanco
      ^karta ^paiement ^reglement ^(konto|dan|betal)?kort$ kontokort ^betal(at|t)$ ^bank(axept|pas)?$ betaalkaart bancontact ^ec(cash)?$ 支払?額?$`),
  ],
  [
    "total",
    anyOf(`total totaal ^t(ot|tl)$ ^(fahr|ticket)?preis$ ^parkgebuhr ^(fuel)?sale$ ^purchase$ ^(ticket|sale|purchase|transaction)amount$ summe ^su[mh][mh]e$
      gesamt ^(amount|betrag|montant|importe|importo|bedrag|belopp?)$ ^somme$ ^summa$ ^sum(varer?)?$ ^ialt$ yhteensa
      ^suma razem ^jumlah$ ^ukupno osszesen ^celkem ^tong ^tcong$ thanhtoan thanhtien ^sotien$ ^合$ ^金額 (乗車|駐車)料金 支.?金額 ^支.?金.?$ 買上金?額`),
  ],
];

/** "Total" is the word that matters most, so one misread letter in it is forgiven. */
const NEARLY_TOTAL = /^[a-z]otal|t[a-z]tal|to[a-z]al|tot[a-z]l|^tota(?!al)[a-z]?|^ota(l|$)/;

export function kindOfLabel(label: string): AmountKind | undefined {
  const letters = squash(label);
  const match = (text: string): AmountKind | undefined => labels.find(([, words]) => words.test(text))?.[0];
  return match(
    /tota/.test(letters) ? letters.replace(/^tota(?![al])/, "total") : letters.replace(NEARLY_TOTAL, "total"),
  );
}

import { anyOf } from "../tables/cells";

// Matched against `wordsOf`, so with no capitals or accents. In a list, the better pattern comes first.

export const DATE = [
  anyOf(
    "(transaction|trans|txn|trx|purchase|started) (date|dt), date of (transaction|purchase), created on",
    "belegdatum, kaufdatum, umsatzdatum, transaktionsdatum, transactiedatum, ngay giao dich, ngay gd",
    "(date|fecha|data) (d |de |de la |da |di |dell )?(operation|operacion|operazione|operacao|operacji)",
    "data transakcji",
  ),
  /^(date|datum|fecha|data|dato|ngay)$/,
  anyOf("booking, booked, buchungstag, buchungsdatum, buchung, comptab*, contab*, boekdatum, bokf*"),
  anyOf("*date, dates, dt, *datum, fecha, data, *dato, ngay, *paiva, day, time*, posted, wertstellung"),
];
export const OTHER_DATE = anyOf("due, expir*, birth, statement, period, fallig*, echeance, export*");

export const AMOUNT = anyOf(
  "amount, amt, *betrag, umsatz, montant, importe?, importo, monto, *bedrag, valor, montante, kwota",
  "belopp, belob, belop, castka, summa?, somme, maara, osszeg, so tien",
);
export const LOOSE_AMOUNT = anyOf("value, total, cost, price, gross, net, charge, spend, eur, usd, gbp, chf");
export const BILLED = anyOf("bill*, settle*, buchungs*, abrechnungs*, account, home, converted");
export const FOREIGN = anyOf(
  "foreign, orig*, local, target, fx, fremd*, ursprung*, etrang*, extranjer*, ester[ao], vreemde",
  "oorspronkelijk*, en devise, in valuta, nguyen te",
);
export const BALANCE = anyOf("*balance, bal, *saldo*, solde, kontostand, zustatek, so du");
export const NOT_AMOUNT = anyOf(
  "fee, gebuhr*, frais, commissi*, comision, tax, vat, gst, mwst, tva, iva, btw, *rate, *kurs, taux, limit",
  "id, number, nr, *nummer, numero, code, ref*, mcc, (card|account|cheque|check) no, cashback, points, zip",
);

export const DEBIT = anyOf(
  "debits?, debet, debito, withdrawals?, (money|paid|amount) out, outflow, spent, charges, ^out$, ^dr$, soll",
  "belastung*, ausgang, ausgaben?, cargos?, debe, addebit[io], uscite, dare, ^af$, obciazeni*, uttag",
  "ghi no, ^no$, rut ra, tien ra, depenses?",
);
export const CREDIT = anyOf(
  "credits?, kredit, credito, deposits?, (money|paid|amount) in, inflow, received, payments, ^in$, ^cr$, haben",
  "gutschrift*, eingang, einnahmen?, abonos?, haber, accredit[io], entrate, avere, ^bij$, uznani*, insattning",
  "ghi co, ^co$, gui vao, tien vao, recettes?",
);

export const MERCHANT = [
  anyOf(
    "(merchant|payee|vendor|supplier|partner|counterparty|target) name",
    "^(merchant|payee|vendor|supplier|counter ?party)$, naam tegenpartij",
  ),
  anyOf(
    "merchant, payee, vendor, supplier, counter ?party, beneficia*, recipient, *empfanger*, *empfaenger*",
    "begunstig*, beguenstig*, zahlungsbeteiligter, handler, commercant, comercio, establecimiento, esercente",
    "naam, odbiorca, kontrahent, mottagare, don vi chap nhan",
  ),
  /^(name|nom|nombre|nome)$/,
  anyOf(
    "descri*, desc, *beschreibung, verwendungszweck, libelle, concepto, omschrijving, opis, tytul, beskriv*",
    "narrative, narration, particulars, mo ta, noi dung, dien giai",
  ),
  anyOf(
    "details?, memo, *text, tekst, causale, movimiento, mededelingen, purpose, store, shop, ^transaction$",
  ),
];
export const NOT_MERCHANT = anyOf(
  "category, categorie, type, code, mcc, id, iban, bic, account, number, city, state, country, address, zip",
  "card ?(holder|member), employee, gl, g l, cost cent*",
);

export const CURRENCY = anyOf(
  "currency, ccy, curr?, *wahrung, *waehrung, devise, monnaie, moneda, moeda, divisa, valuta, munt*, waluta",
  "mena, loai tien, tien te",
);
export const REFERENCE = anyOf(
  "^(transaction|trans|txn|transfer wise|bank) (id|ref|reference)( no| number)?$, ^fitid$",
  "^reference (number|no)$, transaktions ?id, so tham chieu, ma giao dich",
);
// Not a bare "account number", which in a bank's export can be the payee's.
export const CARD_NUMBER = anyOf(
  "^(credit )?card( no| nr| number| ending( in)?| last (4|four)( digits)?)?$, ^last (4|four)( digits)?$",
  "^(kredit)?karten?(nummer| nr)?$, ^(numero|n) (de )?(carte|tarjeta|carta)$, ^kaartnummer$, ^so the$",
);
export const STATUS = anyOf("status, ^state$, ^info$, statut, etat, estado, stato, trang thai");
export const NOT_CHARGED = anyOf(
  "pending, declined, reverted, failed, cancell?ed, rejected, vorgemerkt, abgelehnt, en attente, pendiente",
);
export const DIRECTION = anyOf(
  "d c, c d, dc, dr cr, cr dr, s h, indicator, direction, sign, sens, af bij, thay doi",
);
export const KIND_OF_ACCOUNT = anyOf("card, account, method, funding");
export const KIND_OF_ROW = anyOf("type, typ, *art, tipo, buchungstext, mutatiesoort");

export const MARKS_SPENDING = /^(debit|debet|debito|dbit|dr|db|d|af|soll|s|out|cargo|withdrawal)$/;
export const MARKS_MONEY_BACK = /^(credit|kredit|credito|crdt|cr|c|bij|haben|h|in|abono|deposit)$/;
export const PURCHASE = anyOf(
  "sale, purchase, card payment, debit card, pos, presentment, kartenzahlung, *lastschrift, achat, compra",
);
export const KIND_OF_MONEY_BACK = anyOf(
  "refund*, return, ^credit$, deposit, income, gutschrift, remboursement",
);
export const MONEY_BACK = anyOf(
  "refund*, thank you, autopay, payment received, salary, payroll, deposit, *erstattung, gutschrift, gehalt",
  "remboursement, salaire, devolucion, nomina, rimborso, stipendio, terugbetaling, salaris, hoan tien",
);
// Neither "Total" nor "New balance" is here: both are shops.
export const SUMMARY = anyOf(
  "^(opening|closing|beginning|ending|previous|starting) balance( as of| on| \\d+|$)",
  "^balance (brought|carried) forward",
  "^(anfangs|end)saldo, ^(alter|neuer) (saldo|kontostand), ^(ancien|nouveau) solde, ^solde au",
  "^saldo (inicial|final|anterior|iniziale|finale), ^so du (dau|cuoi), ^(sub ?|grand )total$",
);

import { anyOf } from "../tables/cells";

// Matched against `wordsOf`, so with no capitals or accents. In a list, the better pattern comes first.

export const DATE = [
  anyOf(
    "(transaction|trans|txn|trx|purchase|started|swipe) (date|dt), date of (transaction|purchase), created on",
    "belegdatum, *kaufs?datum, aankoopdatum, kjopsdato, kobsdato, transaksjonsdato, transaktionsdato, ostopaiva",
    "tapahtumapaiva, datum transakce, datum provedeni, umsatzdatum, transaktionsdatum, transactiedatum, ngay giao dich, ngay gd",
    "(date|fecha|data) (d |de |de la? |da |di |dell )?(operation|operacion|operazione|operacao|operacji|achat|compra|acquisto)",
    "data transakcji, transaktionsdag, kopdatum, islem tarihi, 利用日, 取引日, 交易日, 交易时间, 消費日, 거래일, 이용일, дата операц",
  ),
  /^(date|datum|fecha|data|dato|ngay)$/,
  anyOf(
    "booking, booked, buchungstag, buchungsdatum, buchung, comptab*, contab*, boekdatum, bokf*, bogf*, kirjauspaiva",
  ),
  anyOf(
    "*date, dates, dt, *datum, fecha, data, *dato, ngay, *paiva, day, time*, posted, wertstellung",
    "datetime, tarih*, tanggal, 日付, 日期, 年月日, 时间, 일자, 날짜, дата",
  ),
];
export const OTHER_DATE = anyOf("due, expir*, birth, statement, period, fallig*, echeance, export*");

export const AMOUNT = anyOf(
  "amount, amt, *betrag, umsatz, montant, importe?, importo, monto, *bedrag, valor, montante, kwota",
  "belopp, belob, belop, castka, summa?, somme, maara, osszeg, so tien, suma, objem, tutar*, jumlah, iznos",
  "金額, 金额, ^入出金( 円)?$, 금액, сумма, сума",
);
export const LOOSE_AMOUNT = anyOf(
  "value, total, cost, price, gross, brut, brutt?o, lordo, net, nett?o, charge, spend, eur, usd, gbp, chf, cad, aud",
);
export const MINOR_UNITS = anyOf(
  "cents, in cent, centimes, centavos, centesimi, pence, pennies, paise, minor, subunits?",
);
export const BILLED = anyOf(
  "bill*, settle*, buchungs*, abrechnungs*, account, home, native, converted, factur*, 记账, 入账, 入帳, 請求, счета, валюте карты, валюті картки",
);
export const FEE = anyOf(
  "fees?, gebuhr*, gebuehr*, frais, commissi*, comision*, kosten, avgift, gebyr, oplata, prowizja, ^phi$, 手数料, 手续费",
);
export const WITH_FEES = anyOf("total, net, nett?o, incl*, inkl*");
export const FOREIGN = anyOf(
  "foreign, orig*, local, target, fx, fremd*, ursprung*, etrang*, extranjer*, ester[ao], vreemde",
  "oorspronkelijk*, en devise, in valuta, nguyen te, oorspr, 現地, 外貨, 外币, 外幣",
);
export const BALANCE = anyOf(
  "*balance, bal, *saldo*, solde, ^disponible$, kontostand, zustatek, so du, egyenleg, bakiye, 残高, 余额, 餘額, 잔액, остаток",
);
export const NOT_AMOUNT = anyOf(
  "fee, gebuhr*, frais, commissi*, comision, tax, vat, gst, mwst, tva, iva, btw, (exchange|fx|conversion)?rate, *kurs, taux, limit",
  "id, number, nr, *nummer, numero, code, ref*, mcc, (card|account|cheque|check) no, cashback, points, zip",
  "^fees$, tip, shipping, insurance, discount, 手数料, 手续费",
);

export const DEBIT = anyOf(
  "debits?, debet, debito, withdrawals?, (money|paid|amount) out, outflow, spent, charges, ^out$, ^dr$, soll",
  "lastschrift*, afschrijving*, retraits?, retiros?, saidas?, wyplat*, wydatki, terheles, (funds|belop|belob) (out|ut|ud)",
  "belastung*, ausgang, ausgaben?, cargos?, debe, addebit[io], uscite, dare, ^af$, obciazeni*, uttag",
  "ghi no, ^no$, rut ra, tien ra, depenses?, debitos?, debiti?, ut fra konto, ^ut$, haevet, borc",
  "^(お)?(引出|引き出|出金|支払金額 円$), お支払金額, お支払い金額, 支出, 提款, 출금, расход",
);
export const CREDIT = anyOf(
  "credits?, kredit, credito, deposits?, (money|paid|amount) in, inflow, received, payments, ^in$, ^cr$, haben",
  "bijschrijving*, depots?, depositos?, ingresos?, entradas?, wplat*, wplywy, jovairas, (funds|belop|belob) (in|inn|ind)",
  "gutschrift*, eingang, einnahmen?, abonos?, haber, accredit[io], entrate, avere, ^bij$, uznani*, insattning",
  "ghi co, ^co$, gui vao, tien vao, recettes?, lodgements?, inn pa konto, ^inn$, indsat, alacak",
  "預入, 預り, 預かり, ^入金, 收入, 存入, 存款, 입금, приход",
);

/** Headers of the other party to a payment. */
export const PARTY = [
  anyOf(
    "(merchant|payee|vendor|supplier|partner|counterparty|target|store|shop|retailer|outlet) name",
    "^(merchant|payee|vendor|supplier|counter ?party)$, naam tegenpartij, naam van de tegenpartij, tegenrekeninghouder",
  ),
  anyOf(
    "merchant, payee, vendor, supplier, counter ?party, beneficia*, recipient, receiver, *empfanger*, *empfaenger*",
    "begunstig*, beguenstig*, zahlungsbeteiligter, handler, commercant, comercio, establecimiento, esercente",
    "naam omschrijving, odbiorca, kontrahent*, mottagare*, don vi chap nhan, ^(paid )?to$, other party, tegenpartij",
    "contrepartie, controparte, partnername, ^partner, estabelecimento, modtager, mottaker, saaja*, nazev protiuctu",
    "利用店, 利用先, 店名, 加盟店, 取引先, 交易对方, 对方户名, 对方名称, 对手, 收款人, 收款方, 商户, 交易场所, 가맹점, 받는분, 수취인, получатель",
  ),
];
/** Either the other party or the account's holder. */
export const BARE_NAME = /^(name|nom|nombre|nome|naam|namn|navn)$/;
export const DESCRIPTION = [
  anyOf(
    "descri*, desc, *beschreibung, verwendungszweck, libelle, concepto, omschrijving*, opis, tytul, beskriv*",
    "narrative, narration, mo ta, noi dung, dien giai, aciklama, keterangan, deskripsi, popis, historico",
    "摘要, 内容, 說明, 说明, 商品, 내용, описание, назначение, основание",
  ),
  anyOf(
    "details?, detalhes?, detalles?, dettagli, szczegoly, particulars, memo, *text, texte, texto, testo, *tekst, causale, movimiento, mededeling*, purpose, store, shop, ^transaction$",
    "remarks?, ^label$, rubrik, forklaring, selitys, intitule, bezeichnung, ^title$, 적요",
  ),
];
export const MERCHANT = [...PARTY, BARE_NAME, ...DESCRIPTION];
/** A payment's reference is the merchant's name at some banks. */
export const REMARK = anyOf(
  "referen*, notes?, comments?, message, meddelande, melding, viesti, mitteilung*, zprava, poznamka",
);
export const PAYER =
  /^(from|paid by|sender|payer|source name|auftraggeber(name)?|zahlungspflichtiger?( r)?|maksaja|betalare|avsandare|afsender|avsender|nadawca)$/;
export const NOT_MERCHANT = anyOf(
  "*category, categorie, type, code, mcc, id, iban, bic, account, number, city, state, country, address, zip",
  "card ?(holder|member), employee, gl, g l, cost cent*, status, e ?mail, phone, adres*, *nummer, *numero, konto",
  "compte, rekening, holder, *inhaber*, titulaire, titular, purchased by, disclaimer, bank$, 账号, 单号, 利用者",
);
/** What banks write where they have nothing to say. */
export const PLACEHOLDER =
  /^(|n a|null|none|notprovided|not provided|nonref|unknown|(un)?verified|true|false)$/;
/** Text that says only how something was paid, and not to whom. */
export const WAY_OF_PAYING =
  /^(?:(?:debit|credit|card|purchase|pos|point of sale|payment|transfer|fund|funds|fast|giro|nets|ach|visa|mastercard|mc|maestro|contactless|online|direct|transaction|bill|sepa|kartenzahlung|lastschrift|uberweisung|auftrag|paiement|carte|cb|achat|compra|tarjeta|betaalautomaat|kortkop|korttiosto|varekjop|dankort|uttag|overforing|overforsel|betalning|betaling|autogiro|swish|twint|blik|bizum|overschrijving|incasso|virement|ordre|postal|e banking|prelevement|transferencia|bonifico|pagamento|przelew|dauerauftrag|kartenumsatz|withdrawal|sent|received|interac|pix|enviad[oa]|recebid[oa])(?: |$))+$/;
export const OWN_ACCOUNT =
  /^(product|account( name| number| no)?|iban( bban)?|rekening(nummer)?|auftragskonto|kontonummer|iban auftragskonto|(numero de )?compte)$/;

export const CURRENCY = anyOf(
  "currency, ccy, curr?, *wahrung, *waehrung, devise, monnaie, moneda, moeda, divisa, valuta, munt*, waluta",
  "mena, loai tien, tien te, valuta?code, valuutta, para birimi, 通貨, 币种, 幣別, 통화, валюта",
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
export const STATUS = anyOf("status, ^state$, ^info$, statut, etat, estado, stato, trang thai, 状态, статус");
/** A column of these and of `NOT_CHARGED` is a status, whatever its header. */
export const CHARGED =
  /^(booked|posted|completed?|cleared|settled|processed|success(ful)?|approved|gebucht)$/;
export const NOT_CHARGED = anyOf(
  "pending, declined, reverted, failed, cancell?ed, rejected, vorgemerkt, abgelehnt, en attente, pendiente",
  "denied, voided, expired, not (approved|completed|booked), unsuccessful, reserved, on hold",
  "ausstehend, storniert, fehlgeschlagen, refusee?, annulee?, rechazad[oa], cancelad[oa], pendente, in sospeso",
  "rifiutat[oa], annullat[oa], in behandeling, geweigerd, geannuleerd, reserverat, reserveret, reservert, venter",
  "oczekuj*, odrzucon*, that bai, dang xu ly, 交易关闭, 失败, 处理中, 未確定, в обработке, отклонен, отменен",
);
export const DIRECTION = anyOf(
  "d c, c d, d k, dc, dr cr, cr dr, s h, indicator, direction, sign, sens, af bij, thay doi, balance impact, 收 支",
);
/** Who spent, where and on what. Such a column has few values too, but none is a sign or a status. */
export const DESCRIBES_ROW = anyOf(
  "*categor*, *kategor*, *name, *holder, member, employee, user, by, *inhaber*, titul*, department, division, project",
  "cost cent*, city, country, land, pays, zone, card, account, method, tags?, receipt, 利用者",
);
export const KIND_OF_ACCOUNT = anyOf("card, account, method, funding");
export const KIND_OF_ROW = anyOf("type, *typ, *art, tipo, buchungstext, mutatiesoort");

export const MARKS_SPENDING =
  /^(debit|debet|debito|dbit|dr|db|d|af|soll|s|out|cargo|withdrawal|addebito|ausgang|belastung|lastschrift|outgoing|saida|支出|出金)$/;
export const MARKS_MONEY_BACK =
  /^(credit|kredit|credito|crdt|cr|c|bij|haben|h|in|abono|deposit|accredito|eingang|gutschrift|incoming|entrada|k|收入|入金)$/;
export const PURCHASE = anyOf(
  "sale, purchase, card payment, debit card, pos, presentment, kartenzahlung, *lastschrift, achat, compra",
  "^debit$, sent, withdrawal, atm",
);
/** Money taken from a card to fill a wallet is no purchase, though it names the card. */
export const NOT_PURCHASE = anyOf("from, refund*, return*, revers*, top ?up, deposit, received");
/** In a description, which is weaker evidence than a type. */
export const SPENDING = anyOf(
  "purchase, pos, withdrawal, atm, check \\d+, direct debit, card payment, (payment|transfer) to, fee",
  "kartenzahlung, *lastschrift, achat, paiement, prlv, retrait, compra, pago en, recibo, betaling, kortkop",
);
/** Headers and types that an account or a list of takings has, and a card does not. */
export const NOT_ON_CARDS = anyOf(
  "(customer|buyer|payer) e ?mail, cheque, check (number|no), sort code, bsb, counter ?party, other party",
  "value date, data valuta, fecha valor, date (de )?valeur, ^dd$, standing order, direct credit, ach credit",
);
export const KIND_OF_MONEY_BACK = anyOf(
  "refund*, return, ^credit$, deposit, income, gutschrift, remboursement",
);
export const MONEY_BACK = anyOf(
  "refund*, thank you, autopay, payment received, salary, payroll, deposit, *erstattung, gutschrift, gehalt",
  "remboursement, salaire, devolucion, nomina, rimborso, stipendio, terugbetaling, salaris, hoan tien",
  "interest (paid|earned), transfer from, top ?up, cashback, 給与, 返金, 退款",
);
/** Unlike a deposit or a payroll, this is never spending. */
export const SURELY_MONEY_BACK = anyOf(
  "payment thank you, payment received, refund, 退款, 退货, 返金, 返品, 信用卡还款",
);
// Neither "Total" nor "New balance" is here: both are shops.
export const SUMMARY = anyOf(
  "^(opening|closing|beginning|ending|previous|starting) balance( as of| on| \\d+|$)",
  "^balance (brought|carried) forward",
  "^(anfangs|end)saldo, ^saldovortrag, ^(alter|neuer) (saldo|kontostand), ^(ancien|nouveau) solde, ^solde au",
  "^saldo (inicial|final|anterior|iniziale|finale|do dia|del dia), ^so du (dau|cuoi), ^(sub ?|grand )total$",
  "^(kontostand|tagessaldo|saldo|solde|balance|beginsaldo|eindsaldo)$, ^balance [bc] ?f$, ^(brought|carried) forward",
  "^(alg|lopp)saldo$, ^kaive$, ^likutis (pradziai|pabaigai), ^apyvarta$, ^(sakuma|beigu) atlikums, ^apgrozijums$",
  "^合計$, ^合计$, ^繰越",
);

/** With no date on its row, this is a sum. With one, it may be a shop. */
export const TOTAL = anyOf("*total*, sum, summe, somme, totaal, tong, 合計, 合计");

/** A statement in English has one of these among its headers. */
export const ENGLISH = anyOf(
  "amount, amt, debits?, withdrawals?, balance, transaction, merchant, payee, date, day",
);

/** Banks elsewhere write these in English files, and those in the US do not. */
export const NOT_AMERICAN = anyOf(
  "cheques?, chequing, chq, sort code, bsb, ifsc, narration, lodgements?, paid in, valuta, end to end id",
  "eft ?pos, bpay, osko, interac, upi, neft, imps, sepa, giro, bacs, standing order, faster payments?",
);

/** Headers of amounts in other languages than English, and the currencies that their banks mostly keep. */
export const CURRENCIES_BY_LANGUAGE: [RegExp, string[]][] = [
  [anyOf("*betrag, umsatz, soll, importo, addebit[io], uscite"), ["EUR", "CHF"]],
  [anyOf("*bedrag, maara"), ["EUR"]],
  [anyOf("montant"), ["EUR", "CHF", "CAD", "MAD", "XOF", "XAF", "TND"]],
  [anyOf("importe, monto, cargos?"), ["EUR", "MXN", "ARS", "CLP", "COP", "PEN", "UYU"]],
  [anyOf("valor, montante"), ["EUR", "BRL", "COP"]],
  [anyOf("belopp, uttag, summa"), ["SEK", "EUR"]],
  [anyOf("belob"), ["DKK"]],
  [anyOf("belop, ut fra konto"), ["NOK"]],
  [anyOf("kwota, obciazeni*"), ["PLN"]],
  [anyOf("castka, objem"), ["CZK"]],
  [anyOf("osszeg"), ["HUF"]],
  [anyOf("tutar*"), ["TRY"]],
  [anyOf("so tien, ghi no"), ["VND"]],
  [anyOf("jumlah"), ["IDR", "MYR"]],
  [/金額|出金|引出/, ["JPY", "TWD", "HKD"]],
  [/金额/, ["CNY"]],
  [/\p{Script=Hangul}/u, ["KRW"]],
  [/\p{Script=Cyrillic}/u, ["RUB", "UAH", "KZT", "BYN", "EUR"]],
];

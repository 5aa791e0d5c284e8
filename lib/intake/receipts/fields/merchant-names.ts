import { anyOf, plain, squash } from "./lines";
import { parseDates } from "./parse-dates";

const MAX_NAME_LENGTH = 80;

export const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;

export const LEGAL_FORM =
  /(?:GmbH|GMBH|S[DdI][Nn][. ]*B[Hh][Dd]|\b(?:AG|KG|[Oo]HG|eG|GbR|UG|SE|e\.K|Inc|INC|LLC|LLP|Ltd|LTD|Limited|LIMITED|PLC|Corp|CORP|Corporation|B[Hh][Dd]|[S5]\/B|SARL|SAS|EURL|SNC|S\.? ?A(?:\.?U)?|S[Oo][Cc]\.? ?C[Oo]{2}[Pp]\w*|S\.?L\.?U?|S\.?[Rr]\.?[Ll]|S\.?[Pp]\.?A|S\.?n\.?c|B\.?V|N\.?V|V\.?O\.?F|Lda|LDA|Ltda|LTDA|AB|ASA?|ApS|A\/S|Oy|s\.r\.o|[Ss]p\. ?z ?o\.? ?o))\.?$|^(C[OÔoô][Nn][Gg] ?T[Yy]|CTY|SARL|SAS|EURL) |株式会社|有限会社|合同会社|\([株有]\)/;

/** Words that say what kind of business it is. */
export const TRADE =
  anyOf(`restaura ristorante trattoria pizz cafe coffee caphe bistro brasserie grill kitchen diner bakery
  backerei boulangerie burger sushi bar$ pub$ hotel inn$ market markt mart$ store shop pharmac apotheke station taxi
  company trading enterprise steakhouse tavern cantina taqueria brewery brewing eatery deli$ bbq cuisine seafood
  gasthaus gasthof metzgerei konditorei brauhaus tankstelle osteria nhahang ^quan(?!t) sieuthi cuahang`);

const NOT_A_NAME =
  anyOf(`^(simplified|tax|cash|sales|official|payment|your|customer|vat)*(invoice|receipt|bill)(no|number|date|copy)?$
  taxinvoice (receipt|invoice|itinerary|folio)$ ^(rechnung|quittung|kassenbon|kassenbeleg|beleg|kundenbeleg|facture|factura|fattura|factuur|fatura|recibo|ricevuta|recu|ticket)
  kvitt(o|ering) ^kuitti ^kassabon ^prefactura ^cartebancaire sanscontact ^contactless ^kartenzahlung kaarthouder
  scontrino documentocommerciale ^paragon ^hoadon ^phieu ^banthehien ^(kyhieu|mauso|masothue) conghoaxahoi doclap guestcheck
  ^(customer|merchant|store|guest)?copy$ ^(original|duplicate|reprint|paid|unpaid|from|to|sale|cash|address|description|statement)$
  ^(credit(note|memo)|refund|gutschrift|avoir)(n[or])?$ thankyou ^thanks ^welcome(to)?$ willkommen ^bienven vielendank ^merci camon
  ^(tel|fax|phone|date|datum|fecha|data|page|seite|table|server|cashier|check|guests?|order|store|ticket)(no|number)?$
  ^(your|my)?(guest|order|check|table)(number|no) ^(dinein|takeout|takeaway|togo|forhere|eatin|drivethru|carryout|delivery|pickup)$
  survey feedback buyone getone validat chanceto enespanol ^seeback ^tellus ^(co|company|gst|vat)(reg|no|id) ^(sub)?totaa?l ^(summe|gesamt|artikel|menge|preis|prijs|qty|item|price|amount)+$ ^montant 領.?収 ^[領収]
  ^(customer|merchant|cardholder|guest|kunden|handler)(s)?(copy|receipt|beleg) ^(reprint|duplicate)(ed)?(copy|of|ticket|check)
  ^(herzlich|danke|dziekuj|zapraszamy|witamy|xinchao|kinhchao|hengap) ^(wirdanken|pleasecome|comeagain|havea(nice|great|good))
  ^(follow|like|find|visit|join|review|rate|call)us (enter|how)towin ^wina giftcard ^orderonline ^nowhiring ^freewifi
  ^open(daily|days|hours|mon|every) ^(store|business|opening)hours offnungszeit ^(since|est|established|seit|depuis)$
  ^(owned|operated|managed|served|powered|printed)(and[a-z]+)?by (store|general)manager ^(your)?(server|cashier)(is|was)
  ^(quicksale|bartab|walkin|counter|togoorder|phoneorder|eur|usd|niefiskalny)$
  ありがと いらっしゃ 毎度 レシ[ー一]ト 明細 控え?$ 買い?上 ください 下さい [まで]す$ 番号 [様樣]$ 営業時間 キャンペ クーポン ポイント`);

/** Whoever owns or runs a shop is printed below its name. */
const PERSON = /^(inh(aber(in)?)?|prop(rietor)?|owner|manager|mgr|gérant|titolare)\b[. ]/i;

export const CUSTOMER_HEADING =
  anyOf(`^(bill|billed|sold|ship|invoice|issued|deliver)(to|for) ^(customer|client|cliente|kunde|klant|buyer|to|attn)$ ^facturea
  ^facturara ^rechnungan ^(rechnungs|liefer)(adresse|anschrift) ^(billing|shipping)address ^spettle ^destinata nguoimua`);

const SELLER_LABEL =
  /^\W*(?:(?:from|seller|sold by|vendor|supplier|merchant|verkauft von|vendu par|sprzedawca)|(?:t[eê]n )?[dđ].n v. b[aá]n(?: h[aà]ng)?(?: ?\([\w ]+\))?) ?: */iu;
const GREETING =
  /^\W*(we[l1]come ?(back )?to|thanks?( ?you)? ?for ?(shopping|dining|eating|visiting|choosing|coming to)( at| with)?|bienvenue (chez|au|à)|(herzlich )?willkommen (bei|im)|(vielen dank|danke) f[uü]r ihren (einkauf|besuch) (bei|im))(?! ?(us|with|at|our|today|here)\b) */i;

const STREET_WORDS =
  /\b(st|street|ave|avenue|rd|road|blvd|dr|drive|way|lane|hwy|highway|pkwy|suite|rue|bd|via|calle|jalan|jln|ul|duong|phuong|quan|tp)\b|stra(ss|ß|b)e|str\.|platz|allee|straat|\b[pq]\. ?\w/;

export function isAddress(text: string): boolean {
  const folded = plain(text);
  return (
    (/\d/.test(text) && STREET_WORDS.test(folded)) ||
    /^\d{2,5} [a-z]{3}.* [a-z]{2}|[a-z]{3}.*\b\d{5}\b|^(\w-)?\d{4,5} [a-z]{3}|^(no|lot)\W*\d|^(dc|dia chi)\b|[都府県市].*[市区町目]/.test(
      folded,
    ) ||
    /^(off )?(jalan|jln) |^\d+, ?[a-z]{3}/.test(folded) ||
    (/, ?[A-Z]{2}\.?$/.test(text) && !LEGAL_FORM.test(text))
  );
}

export function isSlogan(name: string): boolean {
  return /\b(you|your|our|we|is|are|it'?s|wir|ihr|ihre|ich|sie)\b|^home of|\bbest .*\bin\b|\w\. \w+ \w+\.$|\?$/i.test(
    name,
  );
}

export function namesSeller(text: string): boolean {
  return SELLER_LABEL.test(text) || GREETING.test(text);
}

/** Without a label or a greeting before the name, or a branch's number or an address after it. */
export function tidyName(text: string): string {
  return text
    .replace(SELLER_LABEL, "")
    .replace(GREETING, "")
    .replace(/(?<=[A-Z]{2})0(?=[A-Z])|(?<= C)0\b|(?<=[A-Z])0(?=[A-Z]{2})/g, "O")
    .replace(/(?<=\b\p{Lu}\p{Ll}*[aeiou])11\b/gu, "ll")
    .replace(/(?<=[A-Z]{2} ?)1(?=[A-Z]{3})/g, "I")
    .replace(/(?<=\p{L})[01](?=\p{Ll}{2})/gu, (digit) => (digit === "0" ? "o" : "l"))
    .replace(/(?<!\S)(?:[\p{Lu}-] ){4,}\p{Lu}(?!\S)/gu, (spaced) => spaced.replaceAll(" ", ""))
    .replace(/\s+(?:(?:tel|電話)\W*)?\(?\d{2,4}\)?[ -]\d{2,4}-\d{4}$/i, "")
    .replace(/\s*\((?:[^)\d]*\d){3}[^)]*\)?\W*$/, "")
    .replace(
      /\s*\(?[A-Z]{0,2}\d{5,}-?\w?\)?\W*$|(?<=B[Hh][Dd]\.?) ?\(?\w?\d{4}.*$| [·•|] .*$| [-–] .*\d.*$|, .*\d.*$|\s*([Ss]tore |STORE )?# ?\d+$/,
      "",
    )
    .replace(/^[^\p{L}\d]+|[\s*=,!~<>®-]+$/gu, "");
}

export function couldBeName(name: string): boolean {
  const letters = squash(name);
  return (
    letters.length >= Math.max(/\p{Script=Han}/u.test(name) ? 2 : 3, name.replace(/ \d+$/, "").length / 2) &&
    !PERSON.test(name) &&
    name.length <= MAX_NAME_LENGTH &&
    !NOT_A_NAME.test(letters) &&
    !CUSTOMER_HEADING.test(letters) &&
    !/www\.|https?:|\w@\w|:|%(?<!\d%)|\d[.,]\d\d|\d{5}|\d{4}.|\d.*\d{4}|\S\d{4}/i.test(name) &&
    parseDates(name).length === 0
  );
}

/** What a bill shows of the country that it comes from, apart from its currency's sign. */
export interface Country {
  currency: string;
  /** Each is sought in the text as printed. One is enough. */
  proofs: RegExp[];
  /** Each is sought in lower case without accents. Two are needed. */
  clues?: RegExp[];
  /** Signs of another country that shares the clues. */
  unless?: RegExp;
}

const US_STATES =
  "A[KLRZ]|C[AO0T]|D[CE]|FL|GA|HI|[I1][ADLN]|K[SY]|LA|M[ADEINO0ST]|N[CDEHJMVY]|[O0][HKR]|PA|R[I1]|S[CD]|T[NX]|UT|V[AT]|W[AIVY]";
const US_STATE_NAMES =
  `alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii
  idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi
  missouri montana nebraska nevada hampshire jersey new.?mexico new.?york carolina dakota ohio oklahoma oregon
  pennsylvania rhode.?island tennessee texas utah vermont virginia washington wisconsin wyoming`
    .split(/\s+/)
    .join("|");
const CANADIAN_AREA_CODES =
  `204 226 236 249 250 257 263 289 306 343 354 365 367 368 382 403 416 418 428 431 437 438 450
  468 474 506 514 519 548 579 581 584 587 604 613 639 647 672 683 705 709 742 753 778 780 782 807 819 825 867 873 879
  902 905 942`
    .split(/\s+/)
    .join("|");
const CARIBBEAN_AREA_CODES = "242|246|264|268|345|441|473|658|664|721|758|767|784|809|829|849|868|869|876";

const SWISS_RATE = /(?<![\d.])(7\.7|8\.1|2\.6|3\.8)0? ?%/;

function allOf(...patterns: RegExp[]): RegExp {
  return new RegExp(`^${patterns.map(({ source }) => String.raw`(?=[\s\S]*?(?:${source}))`).join("")}`);
}

function oneOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "m");
}

function phoneNumber(areaCode: string): RegExp {
  return new RegExp(
    String.raw`(?<![\d+-])(?:\+?1[ -])?\(?(?:${areaCode})(?:[)\]] ?-?|[-. ]|(?<=\(\d{3}))[2-9]\d\d ?[-.] ?\d{4}(?![\d-])|(?:[Tt]el|TEL|hone|HONE)\W{0,3}(?:${areaCode}) ?[2-9]\d\d ?\d{4}(?!\d)|^[^#]{0,120}\n(?:${areaCode})[2-9]\d{6}\n`,
  );
}

// OCR may close the gaps, and read the O of a state as a zero.
const US_ADDRESSES = [
  new RegExp(
    String.raw`[A-Za-z]{3}1?[,.]?\s{0,2}(?:${US_STATES})[,.]?\s{0,2}(?=\w?\d\w?\d\w?\d)[\dOB]{5}(?:-\d{4})?(?: *$|  |,? +(?:US|\(?\d{3}|[|·•-]))`,
    "m",
  ),
  new RegExp(String.raw`\b(?:${US_STATE_NAMES})[,.]?\s{0,2}\d{5}\b`, "i"),
  /[A-Za-z] ?\d{5}\b[\s\S]{0,80}(United ?States|USA)/,
];

export const UNITED_STATES: Country = {
  currency: "USD",
  proofs: US_ADDRESSES,
  clues: [
    phoneNumber(String.raw`(?!${CANADIAN_AREA_CODES}|${CARIBBEAN_AREA_CODES})[2-9]\d\d`),
    new RegExp(String.raw`[a-z]{3}, ?(?:${US_STATES.toLowerCase()}|${US_STATE_NAMES})\b`),
    // Elsewhere the tax has a name of its own.
    /(?<![a-z])(sales ?|state ?)?tax ?\d?\b[^a-z\n]*\.\d\d/,
    // A date with the month first, or a rate of tax that no other dollar has.
    /(?:(?<![\d/-])|(?<=:\d\d))(0?[1-9]|1[0-2])([/-])(1[3-9]|2\d|3[01])\2(20)?\d\d|tax\W*(?!9\.975|14\.975)\d\d?\.(?!5?0* ?%)\d+ ?%/,
    /(sales|state|city|county) ?tax/,
  ],
  unless: new RegExp(
    String.raw`\b(VAT|[GHPQS]ST|TPS|TVQ|IVA|RFC|GCT|ITBIS|ABN|TIN|S[Dd][Nn])(?![A-Za-z])|Canada|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|${phoneNumber(`${CANADIAN_AREA_CODES}|${CARIBBEAN_AREA_CODES}`).source}`,
  ),
};

const EURO_AREA: Country = {
  currency: "EUR",
  proofs: [
    /\b(DE ?\d{3} ?\d{3} ?\d{3}|ATU ?\d{8}|FR ?\w\w ?\d{3} ?\d{3} ?\d{3}|IT ?\d{11}|NL ?\d{9} ?B\d\d|PT ?\d{9}|BE ?[01]\d{3}\.?\d{3}\.?\d{3}|ES ?[A-Z]\d{7}\w|IE ?\d{7}[A-Z]{1,2}|(FI|LU) ?\d{8})(?!\d)/,
    /(?<![\w+])\+ ?(3[0-49]|35[1-38]|4[39])[ (\d).-]{8}/,
    /IBAN\W*(DE|AT|FR|IT|NL|PT|BE|ES|IE|FI|LU)\d\d/,
    /SIRE[TN]|\bP(ARTITA|artita|\.)? ?IVA|DOCUMENTO ?COMMERCIALE|\bA0{7}42[12]010\b|\bUSt\W{0,2}Id|\bK[vV]K|\b(CIF|NIF)\W*[A-Z]?-?\d{8}|Y-tunnus/,
    allOf(/Dublin|DUBLIN|(?<!Northern )Ireland/, /VAT ?(N[Oo]|Reg|REG)/),
  ],
  clues: [
    /\b(mwst|ust|tva|ttc|iva|btw|alv)(?![a-z])/,
    /rechnung|gesamt|\bsumme|ruckgeld|(?<!manu)factur|especes|bancaire|a ?payer|\bcb\b|pinnen|efectivo|cuota|fattura|scontrino|imponib|contant[ei]|\btotale|factuur|totaal|fatura|contribuinte|dinheiro|yhteensa/,
    // Prices with a decimal comma, which much of the world shares.
    allOf(
      /\d,\d\d(?![\d.,%])[\s\S]{1,400}\d,\d\d(?![\d.,%])/,
      /mwst|tva|ttc|i\.?v\.?a|btw|summe|totale|totaal|cuota|merci|vielen ?dank|danke|grazie|bedankt/,
    ),
    // A street over a postcode of five digits, where Switzerland has four.
    /(\b(rue|avenue|av|bd|boulevard|place|route|via|viale|piazza|corso|calle|avda|plaza|allee)\b|stra(ss|ß|b)e|str\.|platz|weg\b)[\s\S]{0,50}(?<![\d-])\d{5} ?[a-z]{3}/,
    /\b0[1-9]([ .]\d\d){4}\b|[a-z]\.(de|fr|it|es|nl|at|be|pt|ie|fi)\b(?<=(www|@).*)/,
  ],
  unless: oneOf(
    /\$|\b(CNPJ|CPF|CUIT|RU[CT]|RFC|MAD|TND|F?CFA|XPF|TPS|TVQ)\b/,
    // These are also words, so they count only before a company's number or beside an amount.
    /\b(NIT|CHE|ICE|CUI)\W{0,4}(RO)?\d{3}[\d.]{3}/,
    /\b(Fr|Bs|Gs|Kz|[Ll]ei|LEI|RON)\b\W*\d+[.,](\d\d\d?|-)(?![.\d])|\d *(DT|DA|DHS?|[Dd]hs?|Fr|Bs|Gs|Kz|[Ll]ei|LEI|RON)\.?$/m,
    /\+ ?(41|2\d\d|5\d)|\.ch\b|Maroc|Tunis|Alg[eé]r/,
    SWISS_RATE,
  ),
};

export const countries: Country[] = [
  UNITED_STATES,
  EURO_AREA,
  {
    currency: "GBP",
    proofs: [/\bGB ?\d{3} ?\d{4} ?\d\d\b/],
    clues: [
      /\b[a-z0][a-z]?\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}(?<!\d[ap]m)(?=$|[,.]| {2}| tel| uk| united)/m,
      /\bvat(?![a-z])/,
      /\.co\.uk\b|\+ ?44[ (\d]|united kingdom|\blondon\b/,
      allOf(
        /\b0(20 \d{4} ?\d{4}|1\d{2,3} \d{3} ?\d{3,4})\b/,
        /\d\.\d\d\b/,
        /\b(ltd|limited|plc|street|road)\b/,
      ),
    ],
    unless: /\$/,
  },
  {
    currency: "CAD",
    proofs: [
      /\b(AB|BC|MB|NB|NL|NS|ON|PE|QC|SK|Ontario|Qu[eé]bec|Alberta|Canada)[,. ]*[A-Z]\d[A-Z] ?\d[A-Z]\d\b/,
      /\d{9} ?RT ?000\d/,
    ],
    clues: [phoneNumber(CANADIAN_AREA_CODES), /\b([ghpq]st|tps|tvq)\b/],
  },
  { currency: "AUD", proofs: [/\bA\.?B\.?N\W*\d\d ?\d{3} ?\d{3} ?\d{3}\b/] },
  { currency: "NZD", proofs: [], clues: [/\.co\.nz\b|new zealand/, /\bgst\b/] },
  { currency: "SGD", proofs: [/S(ingapore|INGAPORE)[ (]*\d{6}\b/] },
  {
    currency: "MYR",
    proofs: [],
    clues: [/sdn\W*bhd/, /\b(jalan|jln)\b/, /selangor|johor|kuala lumpur|malaysia/],
    unless: /\$|Brunei|BRUNEI/,
  },
  { currency: "INR", proofs: [/\bGSTIN\b|\bCGST\b/] },
  {
    currency: "CHF",
    proofs: [/\bCHE[- ]?\d{3}\.?\d{3}\.?\d{3}/],
    clues: [
      /\+ ?41[ (\d]|(www|@).*\.ch\b|\bch-\d{4}/,
      /\b(mwst|tva)\b/,
      allOf(SWISS_RATE, /mwst|tva/),
      /\bs?fr\. ?\d+\.(\d\d|-)(?![.\d])/,
    ],
  },
  { currency: "PLN", proofs: [/PARAGON ?FISKALNY/], clues: [/\bnip\b/, /\bptu\b|sprzeda|razem/] },
  { currency: "CZK", proofs: [/\bCZ ?\d{8,10}\b/] },
  {
    currency: "SEK",
    proofs: [/\bSE ?\d{10}01\b/],
    clues: [/\bmoms\b/, /\b\d{6}-\d{4}\b/, /kvitto|att betala|kontokort|\bvaror\b/],
  },
  {
    currency: "DKK",
    proofs: [/\bCVR\D{0,8}\d\d ?\d\d ?\d\d ?\d\d\b/],
    clues: [/\bmoms\b/, /\bi alt\b|at betale|dankort|byttepenge/],
  },
  {
    currency: "NOK",
    proofs: [/\d{3} ?\d{3} ?\d{3} ?MVA\b/],
    clues: [/\bmva\b/, /[o0]rg\W*nr\W*[89]\d\d ?\d{3} ?\d{3}\b/, /kvittering|\bvarer\b|grunnlag|bankaxept/],
  },
  { currency: "BRL", proofs: [/\bCNPJ\b/] },
  {
    currency: "JPY",
    proofs: [/消[費费]税等|[領领] ?[収收] ?[書书証证]|[\p{Script=Hiragana}\p{Script=Katakana}]{3}|丁目/u],
    clues: [
      /\bt\d{13}\b/,
      /消費税|[内外]税/,
      /対象|値引|釣/,
      /東京|大阪|[都府県].{1,4}[市区]/,
      allOf(/\b0\d{1,3}-\d{2,4}-\d{4}\b/, /[年計]/),
    ],
    unless: /\$/,
  },
  {
    currency: "VND",
    proofs: [],
    clues: [
      /hoa ?don|phieu/,
      /t(hanh ?|\.)toan/,
      /tong ?(cong|tien|so)|thanh ?tien/,
      /tien ?(mat|thua|khach|hang|tra)|khach ?(dua|hang)/,
      /\bngay\b|thu ?ngan|cam ?on|don ?gia|thoi ?gian|gio ?vao/,
      /ha ?noi|ho ?chi ?minh|\bhcmc?\b|sai ?gon|da ?nang|hoi ?an\b|nha ?trang|viet ?nam|\.vn\b/,
      // Prices in round thousands, and none with cents.
      allOf(/\d[.,]000(?![\d.,])/, /^(?![\s\S]*(?<![\d.,])\d+[.,]\d\d(?![\d.,%]))/),
    ],
    unless: /\$/,
  },
];

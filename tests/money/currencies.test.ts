import { expect, test } from "vitest";
import { currencyOf, listCurrencies } from "@/lib/money/currencies";
import { currencyCode } from "@/lib/platform/input";

// Every currency that 0.1.0 could store, by its decimals.
const RELEASED = {
  0: `BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XDR XOF XPF XSU XUA`,
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD
    CAD CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL
    GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD
    LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN
    PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB
    TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XCD YER ZAR ZMW ZWG`,
  3: `BHD IQD JOD KWD LYD OMR TND`,
  4: `CLF UYW`,
};

test("every currency of 0.1.0 keeps its decimals, withdrawn or not", () => {
  for (const [digits, codes] of Object.entries(RELEASED))
    for (const code of codes.split(/\s+/)) expect(currencyOf(code)).toEqual({ code, digits: Number(digits) });
});

test.each(["XCG", "XAD", "ZWG"])("%s is accepted, with two decimals", (code) => {
  expect(currencyOf(currencyCode.parse(code.toLowerCase()))).toEqual({ code, digits: 2 });
});

test("currencies are listed once each, by code", () => {
  const codes = listCurrencies().map(({ code }) => code);
  expect(codes).toEqual([...new Set(codes)].sort());
});

import { expect, test } from "vitest";
import { bankDetailsSchema, maskBankDetails, payerAccountsSchema } from "@/lib/ledger/payouts/bank-details";

const iban = { kind: "iban", holder: "Ada Byron", iban: "DE89370400440532013000" };
const us = {
  kind: "us",
  holder: "Ada Byron",
  routingNumber: "021000021",
  accountNumber: "000123456789",
  accountType: "checking",
};
const local = { kind: "local", holder: "Ada Byron", bankName: "Vietcombank", accountNumber: "0071000123" };

function faults(schema, input) {
  const issues = schema.safeParse(input).error?.issues ?? [];
  return Object.fromEntries(issues.map(({ path, message }) => [path.join("."), message]));
}

test.each([
  [{ ...iban, holder: " Ada \t Byron", iban: "iban: de89 3704-0044\u00a00532 0130 00\u200b", bic: "" }, iban],
  [
    { ...iban, bic: "coba de ff" },
    { ...iban, bic: "COBADEFF" },
  ],
  [{ ...us, routingNumber: "0210-0002-1", accountNumber: "0001 2345 6789" }, us],
  [{ ...local, accountNumber: "００７１.000–123", bankCode: null }, local],
])("normalises what people type, and accepts its own output: %j", (typed, stored) => {
  expect(bankDetailsSchema.parse(typed)).toEqual(stored);
  expect(bankDetailsSchema.parse(stored)).toEqual(stored);
});

test.each([
  [iban, "iban", "", "Enter the IBAN"],
  [iban, "iban", undefined, "Enter the IBAN"],
  [iban, "iban", "US89370400440532013000", "country that uses IBANs"],
  [iban, "iban", "DE8937040044053201300", "has 22 characters. This one has 21"],
  [iban, "iban", "DE89370400440532013001", "typing mistake"],
  [iban, "iban", "CH4431999123000889012", "QR-IBAN"],
  [iban, "bic", "COBADE", "8 or 11"],
  [iban, "holder", "🙂", "name on the account"],
  [iban, "kind", "cash", "kind of account"],
  [us, "routingNumber", "21000021", "9 digits"],
  [us, "routingNumber", "021000022", "not valid"],
  [us, "routingNumber", "000000000", "not valid"],
  [us, "accountNumber", "1".repeat(18), "4 to 17"],
  [us, "accountType", "loan", "checking or savings"],
  [local, "bankName", " ", "name of the bank"],
  [local, "accountNumber", "=1+1234", "digits or letters"],
])("refuses at the field: case %#", (details, field, value, message) => {
  expect(faults(bankDetailsSchema, { ...details, [field]: value })).toEqual({
    [field]: expect.stringContaining(message),
  });
});

test("a mask shows at most half of a number", () => {
  expect(
    [iban, us, local, { ...us, accountNumber: "1234" }].map((each) =>
      maskBankDetails(bankDetailsSchema.parse(each)),
    ),
  ).toEqual(["IBAN DE•• 3000", "Checking •• 6789", "Vietcombank •• 0123", "Checking •• 34"]);
});

test("an EIN becomes a company ID", () => {
  const nacha = {
    companyName: "Acme",
    companyId: "12-3456789",
    routingNumber: "021000021",
    bankName: "Chase",
  };
  expect(payerAccountsSchema.parse({ sepa: null, nacha })).toEqual({
    sepa: null,
    nacha: { ...nacha, companyId: "1123456789" },
  });
});

test("the company's address is optional, but needs a town and a country", () => {
  const sepa = { name: "Acme", iban: iban.iban, street: "", town: "" };
  expect(faults(payerAccountsSchema, { sepa, nacha: null })).toEqual({});
  expect(faults(payerAccountsSchema, { sepa: { ...sepa, town: "Köln" }, nacha: null })).toEqual({
    "sepa.country": "An address needs its country.",
  });
});

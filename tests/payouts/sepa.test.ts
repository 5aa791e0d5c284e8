import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { validateXML } from "xmllint-wasm";
import { readPublicFile } from "../support/public-files";
import { EUR, hostilePayees, ibanAccount, makePayout, payer, writeText } from "./make-payout";

function reader(xml) {
  const root = parseDocument(xml, { xmlMode: true }).children;
  return (path) =>
    path
      .split("/")
      .reduce((nodes, tag) => DomUtils.getElementsByTagName(tag, nodes), root)
      .map((node) => DomUtils.textContent(node));
}

const manyRequests = Array.from({ length: 60 }, (_, index) => 10_000 + index);
const usual = makePayout(EUR, [
  { amount: 10, bank: ibanAccount("Nguyễn Văn Đức", { bic: "ABNANL2A" }) },
  { amount: 20, bank: ibanAccount("Müller"), requestNumbers: manyRequests },
  { amount: 99_999_999_999, bank: ibanAccount("Ольга O’Neil 🙂") },
]);
const withAddress = {
  ...usual,
  payer: {
    ...payer,
    sepa: { ...payer.sepa, bic: undefined, street: "Straße 1", town: "Köln", country: "DE" },
  },
};
const hostilePayout = hostilePayees.map((payees) =>
  makePayout(
    EUR,
    payees.map(({ holder, amount }) => ({ amount, bank: ibanAccount(holder) })),
  ),
);

test("holds each transfer, and exact totals", async () => {
  const read = reader(await writeText("sepa", usual));
  expect(read("Cdtr/Nm")).toEqual(["Nguyen Van Duc", "Muller", "Ol'ga O'Neil"]);
  expect(read("InstdAmt")).toEqual(["0.10", "0.20", "999999999.99"]);
  expect(read("CtrlSum")).toEqual(["1000000000.29", "1000000000.29"]);
  expect(read("NbOfTxs")).toEqual(["3", "3"]);
  expect(read("EndToEndId")).toEqual(["P12-1", "P12-2", "P12-3"]);
  expect(read("CdtrAcct/IBAN")).toEqual(Array(3).fill("NL91ABNA0417164300"));
  expect(read("CdtrAgt/BICFI")).toEqual(["ABNANL2A"]);
  expect(
    ["MsgId", "CreDtTm", "ReqdExctnDt/Dt", "Dbtr", "DbtrAcct/IBAN", "DbtrAgt/BICFI"].flatMap(read),
  ).toEqual([
    "0b0e7f0c58d44c5e9d3b6f1f4a2c9e11",
    "2026-03-01T23:30:05Z",
    "2026-03-03",
    "Sohne + Tochter GmbH",
    payer.sepa.iban,
    payer.sepa.bic,
  ]);
});

test("counts the requests that do not fit on a statement", async () => {
  const [short, long] = reader(await writeText("sepa", usual))("Ustrd");
  expect(short).toBe("Expenses 7, 9");
  expect(long).toBe(`Expenses ${manyRequests.slice(0, 17).join(", ")} and 43 more`);
});

test("gives the company's address in parts, and says when there is no BIC", async () => {
  const read = reader(await writeText("sepa", withAddress));
  expect(["StrtNm", "PstCd", "TwnNm", "Ctry", "DbtrAgt/Othr/Id"].flatMap(read)).toEqual([
    "Strasse 1",
    "Koln",
    "DE",
    "NOTPROVIDED",
  ]);
});

test("any name comes out in the EPC character set", async () => {
  const property = fc.asyncProperty(hostilePayout, async (payout) => {
    const read = reader(await writeText("sepa", payout));
    const name = expect.stringMatching(/^(?!\/|.*\/\/)[A-Za-z0-9/?:().,'+ -]{1,70}$/);
    expect(read("Cdtr/Nm")).toEqual(payout.payments.map(() => name));
    expect(read("InstdAmt").map((amount) => Number(amount.replace(".", "")))).toEqual(
      payout.payments.map(({ amount }) => amount),
    );
  });
  await fc.assert(property, { seed: 20022, numRuns: 100 });
});

test("is valid against the ISO 20022 schema", async ({ skip }) => {
  const schema = readPublicFile("payouts/pain.001.001.09.xsd", skip).toString();
  const payouts = [usual, withAddress, ...fc.sample(hostilePayout, { seed: 9, numRuns: 20 })];
  const files = await Promise.all(payouts.map((payout) => writeText("sepa", payout)));
  const xml = files.map((contents, index) => ({ fileName: `${index}.xml`, contents }));
  expect(await validateXML({ xml, schema })).toMatchObject({ valid: true, errors: [] });
  expect((await validateXML({ xml: files[0].replace(">TRF<", ">X<"), schema })).valid).toBe(false);
});

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Big from "big.js";
import { readXmlInvoice } from "@/lib/intake/receipts/invoices/invoice-reading";
import { readStatement } from "@/lib/intake/statements/read-statement";
import { Problem } from "@/lib/platform/problem";
import type { Row } from "./measure";

const DATA = join(import.meta.dirname, "../../../shared/data");
const [EXPORTS, INVOICES] = ["bank-exports", "more-e-invoices"];
const LATER = { "gathered second": "later", "gathered third": "round-3", "gathered last": "round-4" };
const OUTCOMES = ["right", "right after one round of answers", "asked again", "refused", "misread"];

/**
 * Every third file, in the order of their names, was set aside until the rules were written for the others.
 * The other folders were gathered after that, in turn. All have since been used to mend the rules.
 */
export function labelledFiles(kind, part) {
  const folder = join(kind, LATER[part] ?? "");
  const labels = JSON.parse(readFileSync(join(DATA, folder, "labels.json"), "utf8"));
  return Object.keys(labels)
    .sort()
    .filter((_, index) => part in LATER || (index % 3 === 2) === (part === "set aside"))
    .map((name) => ({ name, label: labels[name], bytes: readFileSync(join(DATA, folder, name)) }));
}

function isRight({ rows }, label) {
  const names = (row, merchant) => row.merchant.toLowerCase().includes(merchant.toLowerCase());
  return (
    rows.length === label.rows &&
    rows.reduce((sum, { amount }) => sum.plus(amount), new Big(0)).eq(label.sum) &&
    String([...new Set(rows.map(({ currency }) => currency))].sort()) === String(label.currencies) &&
    rows[0].date === label.firstDate &&
    names(rows[0], label.firstMerchant) &&
    names(rows.at(-1), label.lastMerchant)
  );
}

/** As on the screen, a question about the amount column can be answered with a debit and a credit column. */
export function answersTo(questions, { currencies, answers: known = {} }) {
  const answers = { columns: {}, marks: {} };
  for (const { option } of questions) {
    const [, group, name] = /^(?:(columns|marks)\.)?(.*)$/.exec(option);
    if (group === "marks") answers.marks[name] = known.marks?.[name.split(": ").at(-1)] ?? "keep";
    else if (group)
      for (const role of name === "amount" ? [name, "debit", "credit"] : [name])
        answers.columns[role] = known.columns?.[role];
    else answers[name] = { currency: currencies[0], fees: "included", ...known }[name];
  }
  return answers;
}

/** Reads a file as `POST /statements/preview` does with no options, and then with answers to just what it asked. */
export async function outcomeOf({ bytes, label }, companyCurrency) {
  try {
    const first = await readStatement(bytes, {}, companyCurrency);
    if (first.questions.length === 0) return isRight(first, label) ? "right" : "misread";
    const second = await readStatement(bytes, answersTo(first.questions, label), companyCurrency);
    if (second.questions.length > 0) return "asked again";
    return isRight(second, label) ? "right after one round of answers" : "misread";
  } catch (error) {
    if (error instanceof Problem) return "refused";
    throw error;
  }
}

export async function measureStatementReading(): Promise<Row[]> {
  if (![EXPORTS, INVOICES].every((folder) => existsSync(join(DATA, folder)))) {
    console.error("Statement reading is left out: ../shared/data has no bank exports or e-invoices.");
    return [];
  }
  const rows = [];
  for (const part of ["for development", "set aside", ...Object.keys(LATER)]) {
    const add = (work, passed, all) => rows.push({ work, unit: `of ${all.length}`, ours: passed.length });
    for (const company of [undefined, "USD"]) {
      const outcomes = [];
      for (const file of labelledFiles(EXPORTS, part))
        outcomes.push(await outcomeOf(file, company ?? file.label.currencies[0]));
      for (const outcome of OUTCOMES) {
        const work = `Bank exports ${part}, company in ${company ?? "their currency"}: ${outcome}`;
        const passed = outcomes.filter((other) => other === outcome);
        add(work, passed, outcomes);
      }
    }
    if (part in LATER) continue;
    const invoices = labelledFiles(INVOICES, part);
    for (const field of ["total", "merchant", "date", "currency", "tax"]) {
      const right = invoices.filter(({ bytes, label }) => readXmlInvoice(bytes)[field] === label[field]);
      add(`E-invoices ${part}: ${field} right`, right, invoices);
    }
  }
  return rows;
}

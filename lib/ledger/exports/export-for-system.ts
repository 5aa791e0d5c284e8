import { t } from "@/lib/language";
import type { Directory, Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import type { Download } from "@/lib/platform/download";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { exportBatch } from "../journal/export-batch";
import { readBatch } from "../journal/read-batch";
import { accountingSystem, type BatchExportsView, batchFileQuery } from "./schema";
import { loadExportSettings } from "./settings";
import { type PlannedContext, plansFor, writeBatch } from "./write-batch";

// Planning reads the whole batch, and a large one is downloaded as dozens of files. A closed batch never changes, so the
// last one's plans are kept until the export settings change, or the directory, which has the people's names.
const lastPlanned = new WeakMap<Directory, Pick<PlannedContext, "plans"> & { key: string }>();

async function contextOf(caller: Person, number: string): Promise<PlannedContext> {
  const directory = await loadDirectory();
  const batch = await readBatch(caller, number);
  const settings = await loadExportSettings();
  const key = JSON.stringify([batch.number, settings]);
  const last = lastPlanned.get(directory);
  const plans = last?.key === key ? last.plans : new Map();
  lastPlanned.set(directory, { key, plans });
  return { batch, settings, currency: directory.currency, plans };
}

/** For the accounting system that `format` names, or else as the journal's own table. */
export async function exportBatchCsv(caller: Person, number: string, input: unknown): Promise<Download> {
  const context = await contextOf(caller, number);
  const { format, part } = parseInput(batchFileQuery, input);
  if (format) return writeBatch(format, context, part);
  if (part) throw invalidField("part", t("Only the files for Xero, QuickBooks and DATEV come in parts."));
  return exportBatch(caller, number, "csv");
}

/** How many files each system needs, or why it can have none. */
export async function listBatchExports(caller: Person, number: string): Promise<BatchExportsView> {
  const plans = await plansFor(accountingSystem.options, await contextOf(caller, number));
  const formats = accountingSystem.options.map((format, index) => {
    const plan = plans[index] ?? [];
    return plan instanceof Problem
      ? { format, parts: 0, refusal: plan.message }
      : { format, parts: plan.length, refusal: null };
  });
  return { formats };
}

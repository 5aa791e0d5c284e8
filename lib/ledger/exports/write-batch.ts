import { streamChunks } from "@/lib/intake/tables/write-table";
import { t } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { Download } from "@/lib/platform/download";
import { invalidField, Problem } from "@/lib/platform/problem";
import type { ClosedBatch } from "../journal/read-batch";
import { datevWriter } from "./datev";
import { type Part, type Plan, planParts, startPlacing } from "./parts";
import { quickbooksWriter } from "./quickbooks";
import type { AccountingSystem } from "./schema";
import type { ExportContext, Writer } from "./writer";
import { xeroWriter } from "./xero";

const WRITERS: Record<AccountingSystem, (context: ExportContext) => Writer<unknown>> = {
  xero: xeroWriter,
  quickbooks: quickbooksWriter,
  datev: datevWriter,
};

export interface PlannedContext extends ExportContext {
  /** The parts that were worked out earlier for the same batch and settings. New ones are added. */
  plans?: Map<AccountingSystem, Part[]>;
}

/** A refusal is not kept, since it is in its reader's language. */
export async function plansFor(systems: AccountingSystem[], context: PlannedContext): Promise<Plan[]> {
  const unknown = systems.filter((system) => !context.plans?.has(system));
  const writers = unknown.map((system) => () => WRITERS[system](context));
  const made = await planParts(writers, context.batch);
  return systems.map((system) => {
    const plan = context.plans?.get(system) ?? (made[unknown.indexOf(system)] as Plan);
    if (!(plan instanceof Problem)) context.plans?.set(system, plan);
    return plan;
  });
}

/** `parts` is one part, or all of them. */
async function* chunksOf(
  writer: Writer<unknown>,
  batch: ClosedBatch,
  parts: [Part, ...Part[]],
): AsyncGenerator<Uint8Array> {
  const [first] = parts;
  const isWanted = ({ period, index }: Part): boolean =>
    parts.length > 1 || (period === first.period && index === first.index);
  let rowsLeft = sumOf(parts, ({ rowCount }) => rowCount);
  yield writer.heading(first);
  const place = startPlacing(writer);
  for await (const entries of batch.entries()) {
    const journals = place(entries).filter(({ part }) => isWanted(part));
    yield writer.write(journals);
    rowsLeft -= sumOf(journals, ({ rows }) => rows.length);
    if (rowsLeft === 0) return;
  }
  if (rowsLeft !== 0) throw new Error("A batch's rows changed while its file was written.");
}

/** Reads the batch once to count and check it, so that a refusal comes before any byte, and again to write it. */
export async function writeBatch(
  system: AccountingSystem,
  context: PlannedContext,
  part?: number,
): Promise<Download> {
  const writer = WRITERS[system](context);
  const [parts = []] = await plansFor([system], context);
  if (parts instanceof Problem) throw parts;
  const count = parts.length;
  const [first, ...more] = part === undefined ? parts : parts.slice(part - 1, part);
  // A heading that names a period cannot stand over several.
  if (!first || (more.length > 0 && writer.periodOf))
    throw invalidField(
      "part",
      t(
        "This period makes {count, plural, one {# file} other {# files}}. Ask for a part from 1 to {count}.",
        {
          count,
        },
      ),
    );
  const suffix = count === 1 ? "" : part ? `-part-${part}-of-${count}` : `-all-${count}-parts`;
  return new Download(
    `${writer.fileName}${suffix}.csv`,
    writer.mediaType,
    streamChunks(chunksOf(writer, context.batch, [first, ...more])),
  );
}

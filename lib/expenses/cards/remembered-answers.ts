import { type Answers, answersSchema, type StatementOptions } from "@/lib/intake/statements/options";
import type { StatementReading } from "@/lib/intake/statements/reading";
import { db } from "@/lib/platform/database/database";
import type { Import } from "@/prisma/generated/client";

// Answers are kept on the import that used them. So they are one person's alone, and undoing it forgets them.

function latestImport(importedById: string, layout: string): Promise<Pick<Import, "id" | "answers"> | null> {
  return db().import.findFirst({
    where: { importedById, layout },
    orderBy: { id: "desc" },
    select: { id: true, answers: true },
  });
}

export async function recallAnswers(personId: string, layout: string): Promise<Answers | undefined> {
  return answersSchema.safeParse((await latestImport(personId, layout))?.answers).data;
}

/** Keeps what was given, over what was recalled. An import that added nothing changes the last one's answers. */
export async function rememberAnswers(
  personId: string,
  importId: string | null,
  { source, options }: Pick<StatementReading, "source" | "options">,
  { forget: _, ...given }: StatementOptions = {},
): Promise<void> {
  if (!source) return;
  const { layout, recalled, overrulesSign } = source;
  const answers: Answers = {
    ...recalled,
    ...given,
    ...(given.columns && { columns: options.columns }),
    ...(given.spendIs && { overrulesSign }),
  };
  const id = importId ?? (await latestImport(personId, layout))?.id;
  if (id) await db().import.updateMany({ where: { id, importedById: personId }, data: { layout, answers } });
}

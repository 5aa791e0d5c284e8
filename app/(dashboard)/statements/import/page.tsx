import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "@/app/_server/viewer";
import { Forbidden } from "@/components/shell/dead-ends";
import { StatementImport } from "@/components/statements/statement-import";

export const metadata: Metadata = { title: "Import a statement" };

export default async function StatementImportPage(): Promise<ReactNode> {
  if (!(await requireViewer()).canDecide)
    return <Forbidden>Auditors can read everything, and change nothing.</Forbidden>;
  return <StatementImport />;
}

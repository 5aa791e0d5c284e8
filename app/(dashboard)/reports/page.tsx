import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { ReportsScreen } from "@/components/reports/reports-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { phrase } from "@/lib/language/phrase";
import { getReport } from "@/lib/ledger/reports/get-report";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Reports"));

export default async function ReportsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched
      reads={[
        value("/reports", await getReport(viewer, {})),
        firstPage("/budgets", await listBudgets(viewer)),
      ]}
    >
      <ReportsScreen />
    </Prefetched>
  );
}

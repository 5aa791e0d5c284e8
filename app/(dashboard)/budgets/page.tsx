import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { BudgetsScreen } from "@/components/budgets/budgets-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listBudgets } from "@/lib/expenses/budgets/list-budgets";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Budgets"));

export default async function BudgetsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched reads={[firstPage("/budgets", await listBudgets(viewer))]}>
      <BudgetsScreen />
    </Prefetched>
  );
}

import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { PayoutsScreen } from "@/components/payouts/payouts-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { listPayables } from "@/lib/ledger/payouts/list-payables";
import { listPayouts } from "@/lib/ledger/payouts/read-payouts";
import { canOversee, isFinance } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Payouts"));

export default async function PayoutsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched
      reads={[
        isFinance(viewer) && value("/payables", await listPayables(viewer)),
        firstPage("/payouts", await listPayouts(viewer, {})),
      ]}
    >
      <PayoutsScreen />
    </Prefetched>
  );
}

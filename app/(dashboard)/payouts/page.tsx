import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { PayoutsScreen } from "@/components/payouts/payouts-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { canOversee, isFinance } from "@/lib/company/permissions";
import { listPayables } from "@/lib/payouts/list-payables";
import { listPayouts } from "@/lib/payouts/read-payouts";

export const metadata: Metadata = { title: "Payouts" };

export default async function PayoutsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched
      values={isFinance(viewer) ? { "/payables": await listPayables(viewer) } : {}}
      lists={{ "/payouts": await listPayouts(viewer, {}) }}
    >
      <PayoutsScreen />
    </Prefetched>
  );
}

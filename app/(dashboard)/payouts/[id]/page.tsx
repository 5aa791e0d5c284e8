import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { orNotFound, requireViewer } from "@/app/_server/viewer";
import { PayoutScreen } from "@/components/payouts/payout-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { getPayout, listPayments } from "@/lib/ledger/payouts/read-payouts";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Payout"));

export default async function PayoutPage({ params }: PageProps<"/payouts/[id]">): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  const payout = await orNotFound(getPayout(viewer, (await params).id));
  return (
    <Prefetched
      reads={[
        value("/payouts/{id}", payout, { id: payout.id }),
        firstPage("/payouts/{id}/payments", await listPayments(viewer, payout.id, {}), { id: payout.id }),
      ]}
    >
      <PayoutScreen id={payout.id} />
    </Prefetched>
  );
}

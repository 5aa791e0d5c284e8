import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { DeliveriesScreen } from "@/components/notifications/deliveries-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { isAdmin } from "@/lib/company/permissions";
import { listDeliveries } from "@/lib/notifications/deliveries";
import { getChannels } from "@/lib/notifications/webhooks";

export const metadata: Metadata = { title: "Mail and webhooks" };

export default async function MailAndWebhooksPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!isAdmin(viewer)) return <Forbidden>This page is for admins.</Forbidden>;
  return (
    <Prefetched
      values={{ "/channels": await getChannels(viewer) }}
      lists={{ "/deliveries?troubled=false": await listDeliveries(viewer, {}) }}
    >
      <DeliveriesScreen />
    </Prefetched>
  );
}

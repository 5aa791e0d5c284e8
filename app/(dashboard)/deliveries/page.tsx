import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { DeliveriesScreen } from "@/components/notifications/deliveries-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";
import { listDeliveries } from "@/lib/notifications/deliveries";
import { getChannels } from "@/lib/notifications/webhooks";
import { isAdmin } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Mail and webhooks"));

export default async function MailAndWebhooksPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!isAdmin(viewer)) return <Forbidden>{t("This page is for admins.")}</Forbidden>;
  return (
    <Prefetched
      reads={[
        value("/channels", await getChannels(viewer)),
        firstPage("/deliveries", await listDeliveries(viewer, {}), { troubled: false }),
      ]}
    >
      <DeliveriesScreen />
    </Prefetched>
  );
}

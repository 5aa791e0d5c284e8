import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { NotificationsScreen } from "@/components/notifications/notifications-screen";
import { phrase } from "@/lib/language/phrase";
import { listNotifications } from "@/lib/notifications/list-notifications";

export const generateMetadata = titled(phrase("Notifications"));

export default async function NotificationsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();

  return (
    <Prefetched reads={[firstPage("/notifications", await listNotifications(viewer, {}))]}>
      <NotificationsScreen />
    </Prefetched>
  );
}

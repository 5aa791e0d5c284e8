import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { NotificationsScreen } from "@/components/notifications/notifications-screen";
import { listNotifications } from "@/lib/notifications/list-notifications";

export const metadata: Metadata = { title: "Notifications" };

export default async function NotificationsPage(): Promise<ReactNode> {
  const viewer = await requireViewer();

  return (
    <Prefetched lists={{ "/notifications": await listNotifications(viewer, {}) }}>
      <NotificationsScreen />
    </Prefetched>
  );
}

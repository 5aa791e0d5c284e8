import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { NotificationsScreen } from "@/components/notifications/notifications-screen";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Notifications"));

export default function NotificationsPage(): ReactNode {
  return (
    <Prefetched lists={["/notifications"]}>
      <NotificationsScreen />
    </Prefetched>
  );
}

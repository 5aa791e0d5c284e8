import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { ActivityScreen } from "@/components/audit/activity-screen";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Activity"));

export default function ActivityPage(): ReactNode {
  return (
    <Prefetched lists={["/activity"]}>
      <ActivityScreen />
    </Prefetched>
  );
}

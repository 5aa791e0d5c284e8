import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { ActivityScreen } from "@/components/audit/activity-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listActivity } from "@/lib/audit/list-activity";
import { canOversee } from "@/lib/company/permissions";

export const metadata: Metadata = { title: "Activity" };

export default async function ActivityPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched lists={{ "/activity": await listActivity(viewer, {}) }}>
      <ActivityScreen />
    </Prefetched>
  );
}

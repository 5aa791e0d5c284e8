import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { ActivityScreen } from "@/components/audit/activity-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listActivity } from "@/lib/audit/list-activity";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Activity"));

export default async function ActivityPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched reads={[firstPage("/activity", await listActivity(viewer, {}))]}>
      <ActivityScreen />
    </Prefetched>
  );
}

import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { StuckScreen } from "@/components/requests/stuck-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Stuck"));

export default async function StuckPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched
      reads={[firstPage("/requests", await listRequests(viewer, { stuck: "true" }), { stuck: true })]}
    >
      <StuckScreen />
    </Prefetched>
  );
}

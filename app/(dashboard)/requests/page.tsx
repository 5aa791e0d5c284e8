import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { requestsQueryFrom, SENT_BACK_QUERY } from "@/components/requests/requests-query";
import { RequestsScreen } from "@/components/requests/requests-screen";
import { listDrafts } from "@/lib/expenses/drafts/drafts";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Requests"));

export default async function RequestsPage({ searchParams }: PageProps<"/requests">): Promise<ReactNode> {
  const viewer = await requireViewer();
  const query = requestsQueryFrom(await searchParams);
  // The screen asks again for a filter that was refused, and then shows why.
  const requests = await listRequests(viewer, query).catch(() => null);
  return (
    <Prefetched
      reads={[
        firstPage("/drafts", await listDrafts(viewer)),
        firstPage("/requests", await listRequests(viewer, SENT_BACK_QUERY), SENT_BACK_QUERY),
        requests && firstPage("/requests", requests, query),
      ]}
    >
      <RequestsScreen />
    </Prefetched>
  );
}

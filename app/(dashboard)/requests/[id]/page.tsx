import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { orNotFound, requireViewer } from "@/app/_server/viewer";
import { RequestScreen } from "@/components/requests/request-screen";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { listEvents } from "@/lib/expenses/queries/list-events";
import { readMailLink } from "@/lib/expenses/queries/read-mail-link";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Request"));

export default async function RequestPage({
  params,
  searchParams,
}: PageProps<"/requests/[id]">): Promise<ReactNode> {
  const viewer = await requireViewer();
  const [request, events] = await params.then(({ id }) =>
    orNotFound(Promise.all([getRequest(viewer, id), listEvents(viewer, id, {})])),
  );
  return (
    <Prefetched
      reads={[
        value("/requests/{id}", request, { id: request.id }),
        firstPage("/requests/{id}/events", events, { id: request.id }),
      ]}
    >
      <RequestScreen id={request.id} link={await readMailLink(viewer, request.id, await searchParams)} />
    </Prefetched>
  );
}

import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { Inbox } from "@/components/inbox/inbox";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Inbox"));

export default async function InboxPage({ searchParams }: PageProps<"/inbox">): Promise<ReactNode> {
  const viewer = await requireViewer();
  const query = await searchParams;
  const tab = query.tab === "decided" ? "decided" : "waiting";
  const cards = await listInbox(viewer, { tab });
  const id = cards.items.find(({ requestId }) => !query.id || requestId === query.id)?.requestId;
  return (
    <Prefetched
      reads={[
        firstPage("/inbox", cards, { tab }),
        id ? value("/requests/{id}", await getRequest(viewer, id), { id }) : null,
      ]}
    >
      <Inbox />
    </Prefetched>
  );
}

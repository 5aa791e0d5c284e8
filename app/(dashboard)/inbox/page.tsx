import { headers } from "next/headers";
import { userAgent } from "next/server";
import type { ReactNode } from "react";
import { Prefetched, readAsViewer } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { QUESTIONS_OF_TAB } from "@/components/agents/in-inbox";
import { Inbox } from "@/components/inbox/inbox";
import { EarlyScripts } from "@/components/shell/early-scripts";

export const generateMetadata = titled("Inbox");

async function PrefetchedInbox({ searchParams }: PageProps<"/inbox">): Promise<ReactNode> {
  const query = await searchParams;
  const tab = query.tab === "decided" ? "decided" : "waiting";
  const cards = await readAsViewer("/inbox", { tab });
  const id = cards.items.find(({ requestId }) => !query.id || requestId === query.id)?.requestId;
  return (
    <Prefetched
      lists={[
        ["/inbox", { tab }],
        ["/interrupts", QUESTIONS_OF_TAB[tab]],
      ]}
      values={id ? [["/requests/{id}", { id }]] : []}
    >
      <Inbox onPhone={userAgent({ headers: await headers() }).device.type === "mobile"} />
    </Prefetched>
  );
}

export default function InboxPage(props: PageProps<"/inbox">): ReactNode {
  return (
    <>
      <EarlyScripts of={[Inbox]} />
      <PrefetchedInbox {...props} />
    </>
  );
}

import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { PeopleScreen } from "@/components/people/people-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { canOversee } from "@/lib/company/permissions";
import { listPeople } from "@/lib/people/list-people";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched lists={{ "/people?q=": await listPeople(viewer, {}) }}>
      <PeopleScreen />
    </Prefetched>
  );
}

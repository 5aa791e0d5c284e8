import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { PeopleScreen } from "@/components/people/people-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";
import { listPeople } from "@/lib/org/people/list-people";

export const generateMetadata = titled(phrase("People"));

export default async function PeoplePage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched reads={[firstPage("/people", await listPeople(viewer, {}))]}>
      <PeopleScreen />
    </Prefetched>
  );
}

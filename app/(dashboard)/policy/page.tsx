import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { PolicyScreen } from "@/components/policy/policy-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";
import { listPolicies } from "@/lib/policy/list-policies";

export const generateMetadata = titled(phrase("Policy"));

export default async function PolicyPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched
      reads={[firstPage("/policy/versions", await listPolicies(viewer, { limit: 10 }), { limit: 10 })]}
    >
      <PolicyScreen />
    </Prefetched>
  );
}

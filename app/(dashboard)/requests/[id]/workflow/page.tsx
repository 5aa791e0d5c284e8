import type { ReactNode } from "react";
import { Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { orNotFound, requireViewer } from "@/app/_server/viewer";
import { WorkflowScreen } from "@/components/workflow/workflow-screen";
import { getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Workflow"));

export default async function WorkflowPage({
  params,
}: PageProps<"/requests/[id]/workflow">): Promise<ReactNode> {
  const { id } = await params;
  const workflow = await orNotFound(getWorkflow(await requireViewer(), id));
  return (
    <Prefetched reads={[value("/requests/{id}/workflow", workflow, { id })]}>
      <WorkflowScreen id={id} />
    </Prefetched>
  );
}

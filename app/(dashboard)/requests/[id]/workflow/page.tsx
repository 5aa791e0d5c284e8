import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { orNotFound, requireViewer } from "@/app/_server/viewer";
import { WorkflowScreen } from "@/components/workflow/workflow-screen";
import { getWorkflow } from "@/lib/requests/get-workflow";

export const metadata: Metadata = { title: "Workflow" };

export default async function WorkflowPage({
  params,
}: PageProps<"/requests/[id]/workflow">): Promise<ReactNode> {
  const { id } = await params;
  const workflow = await orNotFound(getWorkflow(await requireViewer(), id));
  return (
    <Prefetched values={{ [`/requests/${id}/workflow`]: workflow }}>
      <WorkflowScreen id={id} />
    </Prefetched>
  );
}

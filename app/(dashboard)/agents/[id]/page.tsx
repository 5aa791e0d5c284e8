import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { QuestionScreen } from "@/components/agents/question-screen";

export const generateMetadata = titled("Agent's question");

export default async function QuestionPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const id = (await params).id.toLowerCase();
  return (
    <Prefetched values={[["/interrupts/{id}", { id }]]}>
      <QuestionScreen id={id} />
    </Prefetched>
  );
}

import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { QuestionsScreen } from "@/components/agents/questions-screen";

export const generateMetadata = titled("Agents' questions");

export default function AgentsPage(): ReactNode {
  return (
    <Prefetched lists={["/interrupts"]}>
      <QuestionsScreen />
    </Prefetched>
  );
}

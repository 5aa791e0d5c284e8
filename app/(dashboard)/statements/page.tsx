import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { requireViewer } from "@/app/_server/viewer";
import { Forbidden } from "@/components/shell/dead-ends";
import { CardLinesScreen } from "@/components/statements/card-lines-screen";
import { listCardLines } from "@/lib/statements/card-lines";

export const metadata: Metadata = { title: "Card lines" };

export default async function CardLinesPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!viewer.canDecide) return <Forbidden>Auditors can read everything, and change nothing.</Forbidden>;
  return (
    <Prefetched lists={{ "/card-lines?limit=100": await listCardLines(viewer, { limit: 100 }) }}>
      <CardLinesScreen />
    </Prefetched>
  );
}

import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { Forbidden } from "@/components/shell/dead-ends";
import { CardLinesScreen } from "@/components/statements/card-lines-screen";
import { listCardLines } from "@/lib/expenses/cards/card-lines";
import { phrase } from "@/lib/language/phrase";
import { t } from "@/lib/language/translate";

export const generateMetadata = titled(phrase("Card lines"));

export default async function CardLinesPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!viewer.canDecide)
    return <Forbidden>{t("Auditors can read everything, and change nothing.")}</Forbidden>;
  return (
    <Prefetched
      reads={[firstPage("/card-lines", await listCardLines(viewer, { limit: 100 }), { limit: 100 })]}
    >
      <CardLinesScreen />
    </Prefetched>
  );
}

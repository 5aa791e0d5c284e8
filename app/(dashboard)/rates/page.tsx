import type { ReactNode } from "react";
import { firstPage, Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { RatesScreen } from "@/components/rates/rates-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { listRates } from "@/lib/expenses/rates/list-rates";
import { phrase } from "@/lib/language/phrase";
import { canOversee } from "@/lib/org/company/permissions";

export const generateMetadata = titled(phrase("Exchange rates"));

export default async function RatesPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  return (
    <Prefetched reads={[firstPage("/rates", await listRates(viewer, {}))]}>
      <RatesScreen />
    </Prefetched>
  );
}

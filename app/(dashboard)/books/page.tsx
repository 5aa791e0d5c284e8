import type { ReactNode } from "react";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { BooksScreen } from "@/components/books/books-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { phrase } from "@/lib/language/phrase";
import { getBooks, listBatches } from "@/lib/ledger/journal/batches";
import { getOutstanding } from "@/lib/ledger/reports/outstanding";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { canOversee } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";

export const generateMetadata = titled(phrase("Books"));

export default async function BooksPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  const date = today((await loadDirectory()).timeZone);
  return (
    <Prefetched
      reads={[
        value("/journal", await getBooks(viewer)),
        value("/reports/outstanding", await getOutstanding(viewer, { date }), { date }),
        firstPage("/journal/batches", await listBatches(viewer, {})),
      ]}
    >
      <BooksScreen />
    </Prefetched>
  );
}

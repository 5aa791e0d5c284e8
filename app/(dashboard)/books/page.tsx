import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { BooksScreen } from "@/components/books/books-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { getBooks, listBatches } from "@/lib/books/batches";
import { loadDirectory } from "@/lib/company/load-directory";
import { canOversee } from "@/lib/company/permissions";
import { phrase } from "@/lib/language/phrase";
import { today } from "@/lib/platform/clock";
import { getOutstanding } from "@/lib/reports/outstanding";

export const generateMetadata = titled(phrase("Books"));

export default async function BooksPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  if (!canOversee(viewer)) return <Forbidden />;
  const date = today((await loadDirectory()).timeZone);
  return (
    <Prefetched
      values={{
        "/journal": await getBooks(viewer),
        [`/reports/outstanding?date=${date}`]: await getOutstanding(viewer, { date }),
      }}
      lists={{ "/journal/batches": await listBatches(viewer, {}) }}
    >
      <BooksScreen />
    </Prefetched>
  );
}

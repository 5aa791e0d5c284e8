import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "@/app/_server/viewer";
import { PeopleImport } from "@/components/people/people-import";
import { Forbidden } from "@/components/shell/dead-ends";
import { isAdmin } from "@/lib/company/permissions";

export const metadata: Metadata = { title: "Import people" };

export default async function PeopleImportPage(): Promise<ReactNode> {
  if (!isAdmin(await requireViewer())) return <Forbidden>Only admins can import people.</Forbidden>;
  return <PeopleImport />;
}

import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/dead-ends";

export default function NotFoundPage(): ReactNode {
  return <NotFound />;
}

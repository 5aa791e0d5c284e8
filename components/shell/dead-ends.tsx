import { Lock, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";

const home = <ButtonLink href="/">Go to the start</ButtonLink>;

export function NotFound(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="Nothing here" action={home}>
      This page does not exist, or it is not yours to see.
    </EmptyState>
  );
}

export function Forbidden({
  children = "This page is for finance, auditors and admins.",
}: {
  children?: ReactNode;
}): ReactNode {
  return (
    <EmptyState icon={Lock} title="You don't have access" action={home}>
      {children}
    </EmptyState>
  );
}

import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span aria-hidden className="size-7 shrink-0 bg-contain" style={{ backgroundImage: "url(/icon.svg)" }} />
  );
}

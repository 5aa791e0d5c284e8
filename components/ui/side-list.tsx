import type { MouseEvent, ReactNode } from "react";

// The parts of a list that stands beside the detail of its chosen row.

export function keepInView(row: HTMLElement | null): void {
  if (matchMedia("(width >= 64rem)").matches) row?.scrollIntoView({ block: "nearest" });
}

/** A plain click shows the row's detail beside the list. Any other opens its link. */
export function showInPlace(show: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    show();
  };
}

export function GroupHeading({
  title,
  count,
  children,
}: {
  title: string;
  count?: number;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex min-h-11 items-center justify-between gap-2 border-b bg-canvas px-4 py-1 text-[13px]">
      <h2 className="font-semibold">
        {title} <span className="figure font-normal text-soft">{count}</span>
      </h2>
      {children}
    </div>
  );
}

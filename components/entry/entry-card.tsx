import clsx from "clsx";
import type { ReactNode } from "react";

interface EntryCardProps {
  title: string;
  intro: string;
  wide?: boolean;
  children?: ReactNode;
}

export function EntryCard({ title, intro, wide, children }: EntryCardProps): ReactNode {
  return (
    <div className={clsx("panel w-full p-5 shadow-sm sm:p-7", wide ? "max-w-2xl" : "max-w-sm")}>
      <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
      <p className="mt-1 text-soft">{intro}</p>
      {children && <div className="mt-6">{children}</div>}
    </div>
  );
}

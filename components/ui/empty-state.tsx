import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center px-6 py-16 text-center">
      <span className="grid size-11 place-items-center rounded-xl border bg-canvas text-soft">
        <Icon className="size-5" />
      </span>
      <h2 className="mt-4 font-semibold text-[15px]">{title}</h2>
      {children && <p className="mt-1 text-balance text-soft">{children}</p>}
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

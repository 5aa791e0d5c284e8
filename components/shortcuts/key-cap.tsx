import type { ReactNode } from "react";

export function KeyCap({ name }: { name: string }): ReactNode {
  return (
    <kbd className="min-w-6 shrink-0 rounded-md border border-edge bg-canvas px-1.5 text-center font-sans text-soft text-xs leading-5">
      {/^[A-Z]$/.test(name) ? `Shift ${name}` : name.length === 1 ? name.toUpperCase() : name}
    </kbd>
  );
}

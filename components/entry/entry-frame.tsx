import type { ReactNode } from "react";
import { Logo } from "../shell/logo";
import { LanguageSwitch } from "./language-switch";

export function EntryFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-canvas px-4 py-10 sm:justify-center">
      <p className="flex items-center gap-2.5 font-semibold text-lg tracking-tight">
        <Logo /> Countersign
      </p>
      {children}
      <LanguageSwitch />
    </main>
  );
}

import type { ReactNode } from "react";
import { EntryFrame } from "@/components/entry/entry-frame";
import { Providers } from "@/components/shell/providers";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <EntryFrame>
      <Providers>{children}</Providers>
    </EntryFrame>
  );
}

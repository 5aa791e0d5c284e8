import type { ReactNode } from "react";
import { EarlyScripts } from "@/components/shell/early-scripts";
import { Providers } from "@/components/shell/providers";
import { Shell } from "@/components/shell/shell";
import { Prefetched } from "../_server/prefetched";

export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Providers>
      <EarlyScripts of={[Shell]} />
      <Prefetched values={["/me", "/company", "/inbox/counts"]}>
        <Shell>{children}</Shell>
      </Prefetched>
    </Providers>
  );
}

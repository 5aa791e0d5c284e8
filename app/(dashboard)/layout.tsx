import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { Shell } from "@/components/shell/shell";
import { Prefetched } from "../_server/prefetched";

export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Providers>
      <Prefetched values={["/me", "/company", "/inbox/counts"]}>
        <Shell>{children}</Shell>
      </Prefetched>
    </Providers>
  );
}

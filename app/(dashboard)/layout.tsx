import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { Shell } from "@/components/shell/shell";
import { getMe } from "@/lib/auth/get-me";
import { countWaiting } from "@/lib/notifications/count-waiting";
import { getCompany } from "@/lib/org/company/get-company";
import { Prefetched, value } from "../_server/prefetched";
import { requireViewer } from "../_server/viewer";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await requireViewer();
  const [me, company, counts] = await Promise.all([getMe(viewer), getCompany(), countWaiting(viewer)]);
  return (
    <Providers>
      <Prefetched reads={[value("/me", me), value("/company", company), value("/inbox/counts", counts)]}>
        <Shell>{children}</Shell>
      </Prefetched>
    </Providers>
  );
}

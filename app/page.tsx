import { redirect } from "next/navigation";
import { countWaiting } from "@/lib/notifications/store";
import { requireViewer } from "./_server/viewer";

export default async function HomePage(): Promise<never> {
  const viewer = await requireViewer();
  const decides =
    viewer.hasReports || viewer.roles.includes("finance") || (await countWaiting(viewer)).cards > 0;
  if (!viewer.canDecide) redirect("/requests?view=all");
  redirect(decides ? "/inbox" : "/requests");
}

import { redirect } from "next/navigation";
import { countWaiting } from "@/lib/notifications/store";
import { requireViewer } from "./_server/viewer";

export default async function HomePage(): Promise<never> {
  const viewer = await requireViewer();
  const isAsked = async (): Promise<boolean> => {
    const { cards, questions } = await countWaiting(viewer);
    return cards + questions > 0;
  };
  const decides = viewer.hasReports || viewer.roles.includes("finance") || (await isAsked());
  if (!viewer.canDecide) redirect("/requests?view=all");
  redirect(decides ? "/inbox" : "/requests");
}

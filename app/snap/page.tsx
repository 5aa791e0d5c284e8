import type { ReactNode } from "react";
import { titled } from "@/app/_server/titled";
import { EntryFrame } from "@/components/entry/entry-frame";
import { SnapScreen } from "@/components/offline/snap-screen";
import { EarlyScripts } from "@/components/shell/early-scripts";

export const generateMetadata = titled("Snap a receipt");

// Open to all, since the service worker keeps it for whoever is signed in later. It stands outside the other
// layouts, so that it loads none of their libraries.
export default function SnapPage(): ReactNode {
  return (
    <EntryFrame>
      {/* Next.js would otherwise look for this component among the signed-in pages' scripts, and load those too. */}
      <EarlyScripts of={[SnapScreen]} />
      <SnapScreen />
    </EntryFrame>
  );
}

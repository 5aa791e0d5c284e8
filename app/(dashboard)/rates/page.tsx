import type { ReactNode } from "react";
import { Prefetched } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { RatesScreen } from "@/components/rates/rates-screen";
import { phrase } from "@/lib/language/phrase";

export const generateMetadata = titled(phrase("Exchange rates"));

export default function RatesPage(): ReactNode {
  return (
    <Prefetched lists={["/rates"]}>
      <RatesScreen />
    </Prefetched>
  );
}

"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type CSSProperties, type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { useMediaQuery } from "../ui/use-media-query";

const TOAST_COLOURS = {
  "--normal-bg": "var(--color-surface)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-edge)",
  fontFamily: "inherit",
} as CSSProperties;

function createClient(): QueryClient {
  // A 503 comes when the server has already waited for the database, so trying again would only delay the message.
  const retry = (failures: number, error: Error): boolean =>
    failures < 2 && !(error instanceof Problem && error.status !== 500);
  // The event stream refreshes on focus and on reconnecting. A server on this machine works offline.
  return new QueryClient({
    defaultOptions: {
      queries: { retry, refetchOnWindowFocus: false, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
  });
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createClient);
  // The bottom of a phone holds the note field and the buttons, so messages show at its top, one at a time.
  const isPhone = useMediaQuery("(width < 48rem)");
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>{children}</NuqsAdapter>
      <Toaster
        position={isPhone ? "top-center" : "bottom-right"}
        visibleToasts={isPhone ? 1 : 3}
        containerAriaLabel={t("Notifications")}
        style={TOAST_COLOURS}
        offset={{ bottom: 72 }}
        mobileOffset={{ top: 8 }}
      />
    </QueryClientProvider>
  );
}

import { currentLocale, languageOf } from "@/lib/language";
import "@fontsource-variable/inter/wght.css";
import "./globals.css";
import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/dead-ends";
import { EarlyScripts } from "@/components/shell/early-scripts";
import { LocaleProvider } from "@/components/shell/locale-provider";
import { readTheme } from "./_server/preferences";
import { SURFACE } from "./_server/theme-colors";
import { findViewer } from "./_server/viewer";
import ErrorPage from "./error";

export const metadata: Metadata = {
  title: { default: "Countersign", template: "%s · Countersign" },
  robots: { index: false },
  appleWebApp: { title: "Countersign" },
};

export async function generateViewport(): Promise<Viewport> {
  const theme = await readTheme();
  if (theme !== "system") return { themeColor: SURFACE[theme] };
  return {
    themeColor: Object.entries(SURFACE).map(([scheme, color]) => ({
      media: `(prefers-color-scheme: ${scheme})`,
      color,
    })),
  };
}

// Every page reads the database, which does not exist at build time.
export const dynamic = "force-dynamic";

async function Document({ children }: { children: ReactNode }): Promise<ReactNode> {
  await findViewer();
  const locale = currentLocale();
  return (
    <html lang={languageOf(locale)} data-theme={await readTheme()}>
      <body>
        <LocaleProvider locale={locale}>{children}</LocaleProvider>
      </body>
    </html>
  );
}

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <EarlyScripts of={[LocaleProvider, ErrorPage, NotFound]} />
      <Document>{children}</Document>
    </>
  );
}

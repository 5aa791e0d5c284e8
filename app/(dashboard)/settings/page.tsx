import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireViewer } from "@/app/_server/viewer";
import { SettingsScreen } from "@/components/company/settings-screen";
import { Forbidden } from "@/components/shell/dead-ends";
import { getCompany } from "@/lib/company/get-company";
import { isAdmin } from "@/lib/company/permissions";
import { listCurrencies } from "@/lib/money/currencies";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  if (!isAdmin(await requireViewer()))
    return <Forbidden>Only admins can change the company's settings.</Forbidden>;
  return (
    <SettingsScreen
      company={await getCompany()}
      currencies={listCurrencies()}
      timeZones={Intl.supportedValuesOf("timeZone")}
    />
  );
}

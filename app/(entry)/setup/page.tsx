import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { EntryCard } from "@/components/entry/entry-card";
import { SetupForm } from "@/components/entry/setup-form";
import { isSetUp } from "@/lib/company/load-directory";
import { isSetupToken } from "@/lib/company/set-up-company";
import { listCurrencies } from "@/lib/money/currencies";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({ searchParams }: PageProps<"/setup">): Promise<ReactNode> {
  if (await isSetUp()) redirect("/");
  const { token } = await searchParams;
  if (typeof token !== "string" || !isSetupToken(token)) {
    return (
      <EntryCard
        title="Countersign is not set up yet"
        intro="Open the one-time link that it printed when it started. Restarting prints the link again."
      />
    );
  }
  return (
    <EntryCard
      wide
      title="Set up your company"
      intro="You will be its first admin. Invite everyone else next."
    >
      <SetupForm token={token} currencies={listCurrencies()} timeZones={Intl.supportedValuesOf("timeZone")} />
    </EntryCard>
  );
}

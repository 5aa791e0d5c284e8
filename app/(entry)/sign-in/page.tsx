import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DemoAccounts } from "@/components/entry/demo-accounts";
import { EntryCard } from "@/components/entry/entry-card";
import { SignInForm } from "@/components/entry/sign-in-form";
import { isSetUp, loadDirectory } from "@/lib/company/load-directory";
import { presentPerson } from "@/lib/people/list-people";
import { addressOf, FEATURED_ACCOUNTS } from "@/prisma/demo/people";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageProps<"/sign-in">): Promise<ReactNode> {
  if (!(await isSetUp())) redirect("/setup");
  const directory = await loadDirectory();
  const { next } = await searchParams;
  // Only a path on this site, or the link could send someone who just signed in to an impostor.
  const destination = typeof next === "string" && /^\/[a-z][\w\-/?=&%.+]*$/.test(next) ? next : "/";

  if (!directory.isDemo) {
    return (
      <EntryCard
        title={`Sign in to ${directory.name}`}
        intro="New here? Ask an admin for an invitation link."
      >
        <SignInForm destination={destination} />
      </EntryCard>
    );
  }
  const accounts = FEATURED_ACCOUNTS.flatMap((account) => directory.byAddress.get(addressOf(account)) ?? [])
    .filter(({ active }) => active)
    .map((person) => presentPerson(directory, person));
  return (
    <EntryCard
      wide
      title={`Try ${directory.name}`}
      intro="Submit more than $1,000 as the employee, then decide it as the manager in a private window."
    >
      <DemoAccounts accounts={accounts} destination={destination} />
      <details className="mt-5">
        <summary className="text-soft">Invited someone? They use their password</summary>
        <div className="mt-4">
          <SignInForm destination={destination} />
        </div>
      </details>
    </EntryCard>
  );
}

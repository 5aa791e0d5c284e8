import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DemoAccounts } from "@/components/entry/demo-accounts";
import { EntryCard } from "@/components/entry/entry-card";
import { SignInForm } from "@/components/entry/sign-in-form";
import { SingleSignOn } from "@/components/entry/single-sign-on";
import { Notice } from "@/components/ui/notice";
import { destinationOf } from "@/lib/auth/destination";
import { explainRefusal } from "@/lib/auth/refusals";
import { isSetUp, loadDirectory } from "@/lib/company/load-directory";
import { presentPerson } from "@/lib/people/list-people";
import { config } from "@/lib/platform/config";
import { addressOf, FEATURED_ACCOUNTS } from "@/prisma/demo/people";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageProps<"/sign-in">): Promise<ReactNode> {
  if (!(await isSetUp())) redirect("/setup");
  const directory = await loadDirectory();
  const { next, error, changed } = await searchParams;
  const destination = destinationOf(next);
  const provider = config().oidc?.name;
  const form = (
    <SignInForm destination={destination}>
      {changed && <Notice>Your password is changed. Sign in with the new one.</Notice>}
      {provider && (
        <SingleSignOn
          provider={provider}
          destination={destination}
          refusal={error && explainRefusal(error)}
        />
      )}
    </SignInForm>
  );

  if (!directory.isDemo) {
    return (
      <EntryCard
        title={`Sign in to ${directory.name}`}
        intro="New here? Ask an admin for an invitation link."
      >
        {form}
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
      <details className="mt-5" open={Boolean(error || changed)}>
        <summary className="text-soft">Invited someone? They use their password</summary>
        <div className="mt-4">{form}</div>
      </details>
    </EntryCard>
  );
}

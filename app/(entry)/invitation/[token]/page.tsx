import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadLink } from "@/components/entry/dead-link";
import { EntryCard } from "@/components/entry/entry-card";
import { InvitationForm } from "@/components/entry/invitation-form";
import { SingleSignOn } from "@/components/entry/single-sign-on";
import { loadDirectory } from "@/lib/company/load-directory";
import { findInvitee } from "@/lib/people/accept-invitation";
import { config } from "@/lib/platform/config";

export const metadata: Metadata = { title: "Invitation" };

export default async function InvitationPage({
  params,
}: PageProps<"/invitation/[token]">): Promise<ReactNode> {
  const { token } = await params;
  const invitee = await findInvitee(token);
  if (!invitee)
    return <DeadLink reason="It was used, replaced or has expired. Ask an admin for a new one." />;
  const provider = config().oidc?.name;
  return (
    <EntryCard
      title={`Join ${(await loadDirectory()).name}`}
      intro={`Welcome, ${invitee.name}. ${provider ? `Sign in as ${invitee.email}, or choose a password.` : "Choose a password to finish."}`}
    >
      <div className="grid grid-cols-1 gap-4">
        {provider && <SingleSignOn provider={provider} destination="/" />}
        <InvitationForm token={token} email={invitee.email} />
      </div>
    </EntryCard>
  );
}

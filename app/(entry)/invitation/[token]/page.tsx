import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { EntryCard } from "@/components/entry/entry-card";
import { InvitationForm } from "@/components/entry/invitation-form";
import { loadDirectory } from "@/lib/company/load-directory";
import { findInvitee } from "@/lib/people/accept-invitation";

export const metadata: Metadata = { title: "Invitation" };

export default async function InvitationPage({
  params,
}: PageProps<"/invitation/[token]">): Promise<ReactNode> {
  const { token } = await params;
  const invitee = await findInvitee(token);
  if (!invitee) {
    return (
      <EntryCard
        title="This link no longer works"
        intro="It was used, replaced or has expired. Ask an admin for a new one."
      >
        <Link href="/sign-in" className="link">
          Go to sign-in
        </Link>
      </EntryCard>
    );
  }
  return (
    <EntryCard
      title={`Join ${(await loadDirectory()).name}`}
      intro={`Welcome, ${invitee.name}. Choose a password to finish.`}
    >
      <InvitationForm token={token} email={invitee.email} />
    </EntryCard>
  );
}

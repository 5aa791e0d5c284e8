import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadLink } from "@/components/entry/dead-link";
import { EntryCard } from "@/components/entry/entry-card";
import { NewPasswordForm } from "@/components/entry/new-password-form";
import { findResetter } from "@/lib/auth/reset-password";
import { resetPasswordAction } from "../../actions";

export const metadata: Metadata = { title: "Choose a new password" };

export default async function ResetPage({
  params,
}: PageProps<"/reset-password/[token]">): Promise<ReactNode> {
  const { token } = await params;
  const person = await findResetter(token);
  if (!person)
    return <DeadLink reason="It was used or has expired. Ask for a new one on the sign-in page." />;
  return (
    <EntryCard title="Choose a new password" intro="This signs you out on every device.">
      <NewPasswordForm token={token} email={person.email} action={resetPasswordAction} />
    </EntryCard>
  );
}

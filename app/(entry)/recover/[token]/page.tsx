import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadLink } from "@/components/entry/dead-link";
import { EntryCard } from "@/components/entry/entry-card";
import { NewPasswordForm } from "@/components/entry/new-password-form";
import { openRecovery } from "@/lib/auth/recover-account";
import { toProblem } from "@/lib/platform/log";
import { Problem } from "@/lib/platform/problem";
import { recoverAccountAction } from "../../actions";

export const metadata: Metadata = { title: "Recover your account" };

export default async function RecoverPage({ params }: PageProps<"/recover/[token]">): Promise<ReactNode> {
  const { token } = await params;
  const recovery = await openRecovery(token).catch(toProblem);
  if (recovery instanceof Problem)
    return <DeadLink title="This link does not work" reason={recovery.message} />;
  return (
    <EntryCard
      title="Recover your account"
      intro="This signs you out on every device and turns off two-step sign-in. The company's activity records it."
    >
      <NewPasswordForm token={token} email={recovery.person.email} action={recoverAccountAction} />
    </EntryCard>
  );
}

import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { SignInLink } from "@/components/entry/dead-link";
import { EntryCard } from "@/components/entry/entry-card";
import { ResetRequestForm } from "@/components/entry/reset-request-form";
import { RESET_MINUTES } from "@/lib/auth/reset-password";
import { config } from "@/lib/platform/config";

export const metadata: Metadata = { title: "Reset your password" };

export default async function ResetRequestPage(): Promise<ReactNode> {
  // The settings are not known when the app is built.
  await connection();
  const { mail } = config();
  return (
    <EntryCard
      title="Reset your password"
      intro={
        mail
          ? `You get a link by mail. It works once, for ${RESET_MINUTES} minutes.`
          : "Mail is not set up here, so no link can be sent."
      }
    >
      <div className="grid grid-cols-1 gap-4">
        {mail ? (
          <ResetRequestForm />
        ) : (
          <p>
            Ask whoever runs Countersign for a recovery link. They make one with{" "}
            <code className="whitespace-nowrap text-[13px]">countersign recover</code> and your address.
          </p>
        )}
        <SignInLink />
      </div>
    </EntryCard>
  );
}

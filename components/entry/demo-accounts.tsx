"use client";

import type { ReactNode } from "react";
import { signInToDemoAction } from "@/app/(entry)/actions";
import type { PersonView } from "@/lib/org/people/schema";
import { useCommand } from "../data/use-command";
import { Avatar } from "../ui/avatar";
import { useHydrated } from "../ui/form";
import { Notice } from "../ui/notice";

export function DemoAccounts({
  accounts,
  destination,
}: {
  accounts: PersonView[];
  destination: string;
}): ReactNode {
  const command = useCommand();
  const hydrated = useHydrated();
  return (
    <div className="grid gap-3">
      <div className="grid grid-cols-1 gap-2 sm:grid-cols-2">
        {accounts.map(({ email, name, department }) => (
          <button
            key={email}
            type="button"
            disabled={!hydrated}
            onClick={() =>
              command.run(
                () => signInToDemoAction(email),
                () => location.assign(destination),
              )
            }
            className="flex items-center gap-3 rounded-lg border p-2.5 text-left hover:border-edge hover:bg-canvas"
          >
            <Avatar name={name} />
            <span className="min-w-0">
              <span className="block truncate font-medium">{email}</span>
              <span className="block truncate text-[13px] text-soft">
                {[name, department].filter(Boolean).join(" · ")}
              </span>
            </span>
          </button>
        ))}
      </div>
      {command.failure && <Notice tone="bad">{command.failure.detail}</Notice>}
    </div>
  );
}

import clsx from "clsx";
import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { FirstSteps as Steps } from "@/lib/company/first-steps";
import { useApi } from "../data/api";

const STEPS: Record<keyof Steps, { href: string; label: string; hint: string }> = {
  invited: {
    href: "/people?invite=approver",
    label: "Invite an approver",
    hint: "Nobody approves their own request. Someone in finance decides for people with no manager.",
  },
  joined: {
    href: "/people",
    label: "Have them join",
    hint: "They open the link and choose a password. To try it alone, open it in a private window.",
  },
  submitted: {
    href: "/requests/new",
    label: "Submit a request above the limit",
    hint: "Smaller ones approve themselves.",
  },
  approved: {
    href: "/requests?view=all",
    label: "Have it approved",
    hint: "It is in their inbox at once, and you see the answer here.",
  },
};

/** Leads a new company's admin to the first request that a person approves, and then goes away. */
export function FirstSteps(): ReactNode {
  const done = useApi<Steps>("/first-steps").data;
  if (!done || done.approved) return null;
  return (
    <section aria-label="First steps" className="rounded-xl border border-accent/30 bg-accent-wash p-4">
      <h2 className="mb-3 font-semibold">Four steps to your first approval</h2>
      <ol className="grid gap-3">
        {Object.entries(STEPS).map(([step, { href, label, hint }], index) => {
          const isDone = done[step as keyof Steps];
          return (
            <li key={step} className="flex gap-3">
              <span
                className={clsx(
                  "grid size-6 shrink-0 place-items-center rounded-full font-medium text-xs",
                  isDone ? "bg-solid text-on-solid" : "border border-edge bg-surface",
                )}
              >
                {isDone ? <Check aria-label="Done" className="size-3.5" /> : index + 1}
              </span>
              {isDone ? (
                <span className="pt-0.5 text-soft">{label}</span>
              ) : (
                <span className="pt-0.5">
                  <Link href={href} className="link">
                    {label}
                  </Link>
                  <span className="block text-[13px] text-soft">{hint}</span>
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

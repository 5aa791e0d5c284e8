"use client";

import type { ReactNode } from "react";
import { useLiveUpdates } from "../data/use-live-updates";

/** Runs live updates, and says so when they have stopped. */
export function ConnectionNotice(): ReactNode {
  const connection = useLiveUpdates();
  return (
    <div role="status" className="pointer-events-none fixed inset-x-0 top-3 z-30 flex justify-center px-4">
      {connection !== "live" && (
        <p className="pointer-events-auto rounded-full border border-edge bg-warn-wash px-3.5 py-1.5 font-medium text-[13px] text-warn shadow-md">
          {connection === "reconnecting" ? (
            "Reconnecting… What you see may be out of date."
          ) : (
            <>
              You are signed out.{" "}
              <a href="/sign-in" target="_blank" rel="noopener" className="underline">
                Sign in from a new tab
              </a>{" "}
              to keep what you typed.
            </>
          )}
        </p>
      )}
    </div>
  );
}

"use client";

import { type ReactNode, useState } from "react";
import { destinationOf } from "@/lib/auth/destination";
import { t } from "@/lib/language";
import { EntryCard } from "../entry/entry-card";
import { TakePhotoButton } from "../receipts/take-photo-button";
import { Button } from "../ui/button";
import { useHydrated } from "../ui/form";
import { Notice } from "../ui/notice";
import { SnapStatus } from "./snap-status";
import { rememberedOwner, snap, useSendingSnapped, useSnapped } from "./snapped-receipts";
import { useServiceWorker } from "./use-service-worker";

/** The one screen that opens with no network. It knows nothing of the company. */
export function SnapScreen(): ReactNode {
  const hydrated = useHydrated();
  const email = hydrated ? rememberedOwner() : null;
  const next = hydrated && new URLSearchParams(location.search).get("next");
  const [snapped, setSnapped] = useState(false);
  const { waiting, refusals } = useSnapped();
  useSendingSnapped(email);
  useServiceWorker(email !== null);

  return (
    <EntryCard
      title={t("Snap a receipt")}
      intro={
        next
          ? t("Countersign cannot be reached just now. You can still snap receipts.")
          : t("It goes to Unfiled. With no network, it uploads later.")
      }
    >
      <div className="grid grid-cols-1 gap-3">
        {email && (
          <TakePhotoButton
            className="h-14!"
            onFiles={(files) => snap(email, files).then(() => setSnapped(true))}
          />
        )}
        {hydrated && !email && <Notice>{t("Sign in on this device first.")}</Notice>}
        <SnapStatus />
        {snapped && waiting === 0 && refusals.length === 0 && <Notice>{t("It is in Unfiled.")}</Notice>}
        <Button onClick={() => location.assign(destinationOf(next || "/unfiled"))}>
          {next ? t("Try again") : t("Open Unfiled")}
        </Button>
      </div>
    </EntryCard>
  );
}

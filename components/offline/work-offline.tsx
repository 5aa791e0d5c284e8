"use client";

import { useEffect } from "react";
import { useMe } from "../data/api";
import { rememberOwner, useSendingSnapped } from "./snapped-receipts";
import { useServiceWorker } from "./use-service-worker";

/** Prepares this browser to take receipts with no network, and sends those that it has taken. */
export function WorkOffline(): null {
  const { email, readOnly } = useMe();
  useEffect(() => rememberOwner(email), [email]);
  useServiceWorker(!readOnly);
  useSendingSnapped(email);
  return null;
}

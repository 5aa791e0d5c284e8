import { useCallback, useEffect, useSyncExternalStore } from "react";
import { v4 as uuid } from "uuid";
import { forgetFile, type KeptFile, keepFile, listKeptFiles } from "../data/kept-drafts";
import { toFailure } from "../data/to-failure";
import { isFinal, uploadReceipt } from "../receipts/upload-receipt";

// Receipts on their way to Unfiled. The browser keeps each one until the server has it, however long that takes.
const PLACE = "snapped";
const OWNER_KEY = "signed in as";
const RETRY_MS = 10_000;

export interface Snapped {
  waiting: number;
  /** The server could not be reached at the last try. */
  isStalled: boolean;
  refusals: string[];
}

const NOTHING: Snapped = { waiting: 0, isStalled: false, refusals: [] };
const waiting = new Map<string, KeptFile>();
const sending = new Set<string>();
const listeners = new Set<() => void>();
let state = NOTHING;
let retry: ReturnType<typeof setTimeout> | undefined;

function update(change: Partial<Snapped> = {}): void {
  state = { ...state, ...change, waiting: waiting.size };
  for (const listener of listeners) listener();
}

export function useSnapped(): Snapped {
  const subscribe = useCallback((listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return useSyncExternalStore(
    subscribe,
    () => state,
    () => NOTHING,
  );
}

/** The page that opens with no network cannot ask who is signed in. Null forgets them. */
export function rememberOwner(email: string | null): void {
  if (email) localStorage.setItem(OWNER_KEY, email);
  else localStorage.removeItem(OWNER_KEY);
}

export function rememberedOwner(): string | null {
  return localStorage.getItem(OWNER_KEY);
}

async function send(email: string, { key, file }: KeptFile): Promise<void> {
  sending.add(key);
  const failure = await uploadReceipt(file).then(() => null, toFailure);
  if (failure && !isFinal(failure)) {
    update({ isStalled: true });
    clearTimeout(retry);
    retry = setTimeout(() => sendSnapped(email), RETRY_MS);
  } else {
    await forgetFile(email, PLACE, key);
    waiting.delete(key);
    update({
      isStalled: false,
      refusals: [...state.refusals, ...(failure ? [`${file.name}: ${failure.detail}`] : [])],
    });
  }
  sending.delete(key);
}

/** Two tabs may both send a file, which Unfiled then shows once. */
export async function sendSnapped(email: string): Promise<void> {
  // Someone else has signed in from another tab, and these must not become theirs.
  if (rememberedOwner() !== email) return;
  for (const kept of await listKeptFiles(email, PLACE)) waiting.set(kept.key, kept);
  update();
  await Promise.all(
    [...waiting.values()].filter(({ key }) => !sending.has(key)).map((kept) => send(email, kept)),
  );
}

export async function snap(email: string, files: File[]): Promise<void> {
  update({ refusals: [] });
  for (const file of files) {
    const kept = { key: uuid(), lineId: "", file };
    await keepFile(email, PLACE, kept);
    waiting.set(kept.key, kept);
  }
  void sendSnapped(email);
}

/** Sends what waits, now and whenever the network comes back. */
export function useSendingSnapped(email: string | null): void {
  useEffect(() => {
    if (!email) return;
    const sendAll = (): void => void sendSnapped(email);
    sendAll();
    addEventListener("online", sendAll);
    return () => removeEventListener("online", sendAll);
  }, [email]);
}

import { useEffect, useEffectEvent } from "react";
import { phrase } from "@/lib/language";

/** Every key in the product. Each works wherever a screen has registered it. */
export const SHORTCUTS = {
  j: phrase("Next request"),
  k: phrase("Previous request"),
  a: phrase("Approve"),
  r: phrase("Reject"),
  e: phrase("Edit and approve"),
  s: phrase("Send back, or reply to an agent"),
  u: phrase("Undo your last decision"),
  f: phrase("Approve all that look fine"),
  x: phrase("Select the request"),
  J: phrase("Select, and go to the next"),
  K: phrase("Select, and go to the previous"),
  A: phrase("Approve the selected requests"),
  R: phrase("Reject the selected requests"),
  n: phrase("New request"),
  "?": phrase("Keyboard shortcuts"),
} as const;

export type Key = keyof typeof SHORTCUTS;

const registered: { key: Key; run(): void }[] = [];

export function actionFor(key: string): (() => void) | undefined {
  return registered.findLast((shortcut) => shortcut.key === key)?.run;
}

/** Offers an action under its key, and in the command palette, for as long as it is given. */
export function useShortcut(key: Key, action: (() => void) | false | null | undefined): void {
  const run = useEffectEvent(() => {
    if (action) action();
  });
  const offered = Boolean(action);
  useEffect(() => {
    if (!offered) return;
    const shortcut = { key, run: () => run() };
    registered.push(shortcut);
    return () => void registered.splice(registered.indexOf(shortcut), 1);
  }, [key, offered]);
}

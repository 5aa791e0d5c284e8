import { useEffect, useEffectEvent } from "react";

/** Every key in the product. Each works wherever a screen has registered it. */
export const SHORTCUTS = {
  j: "Next card",
  k: "Previous card",
  a: "Approve",
  r: "Reject",
  e: "Edit and approve",
  s: "Send back",
  u: "Undo your last decision",
  x: "Select the card",
  J: "Select, and go to the next",
  K: "Select, and go to the previous",
  A: "Approve the selected cards",
  R: "Reject the selected cards",
  n: "New request",
  "?": "Keyboard shortcuts",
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

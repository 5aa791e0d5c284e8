"use client";

import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { say, t } from "@/lib/language";
import { useMe } from "../data/api";
import { Dialog } from "../ui/dialog";
import { Checkbox } from "../ui/field";
import { KeyCap } from "./key-cap";
import { actionFor, SHORTCUTS, useShortcut } from "./use-shortcut";

const Palette = dynamic(() => import("./palette").then(({ Palette }) => Palette), { loading: () => null });

const TURNED_OFF = "shortcuts off";
const TAKES_TEXT = "textarea, select, input:not([type=checkbox])";

function Help({ onClose }: { onClose(): void }): ReactNode {
  const keys = {
    ...SHORTCUTS,
    "Ctrl K": t("Command palette"),
    "Ctrl Enter": t("Send the form"),
    Esc: t("Close, or stop editing"),
  };
  return (
    <Dialog title={t("Keyboard shortcuts")} onClose={onClose}>
      <dl className="mb-4 grid gap-1.5">
        {Object.entries(keys).map(([key, label]) => (
          <div key={key} className="flex justify-between">
            <dt>{say(label)}</dt>
            <dd className="flex">
              <KeyCap name={key} />
            </dd>
          </div>
        ))}
      </dl>
      <Checkbox
        label={t("Use single keys")}
        hint={t("Turn this off if you type by voice. The command palette still has every action.")}
        defaultChecked={!localStorage.getItem(TURNED_OFF)}
        onChange={({ target }) => localStorage.setItem(TURNED_OFF, target.checked ? "" : "yes")}
      />
    </Dialog>
  );
}

/** Listens for every shortcut, and holds the help and the command palette. */
export function Keyboard(): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState<"help" | "palette" | null>(null);
  const [search, setSearch] = useState("");
  useShortcut("?", () => setOpen("help"));
  useShortcut("n", !useMe().readOnly && (() => router.push("/requests/new")));
  // The palette loads on first use. What is typed meanwhile is meant for it, and must not approve a card.
  const isBusy = useEffectEvent(() => open === "palette" || document.querySelector("dialog[open]") !== null);
  const keepForPalette = useEffectEvent((event: KeyboardEvent) => {
    if (open !== "palette" || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    if (event.key === "Escape") onClose();
    else if (event.key === "Backspace") setSearch((typed) => typed.slice(0, -1));
    else if (event.key.length === 1) setSearch((typed) => typed + event.key);
  });
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const { ctrlKey, metaKey, altKey, shiftKey, repeat, target } = event;
      // Caps Lock must not turn one approval into the bulk one.
      const key = shiftKey ? event.key?.toUpperCase() : event.key?.toLowerCase();
      keepForPalette(event);
      if (altKey || isBusy()) return;
      const typing = (target as Element).matches(TAKES_TEXT) || localStorage.getItem(TURNED_OFF);
      const action =
        ctrlKey || metaKey ? key === "k" && (() => setOpen("palette")) : !typing && actionFor(key);
      if (!action) return;
      event.preventDefault();
      // A key that is held down may move, and never decide.
      if (!repeat || /^[jk]$/i.test(key)) action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  function onClose(): void {
    setOpen(null);
    setSearch("");
  }
  return open === "help" ? (
    <Help onClose={onClose} />
  ) : (
    open === "palette" && <Palette search={search} onSearch={setSearch} onClose={onClose} />
  );
}

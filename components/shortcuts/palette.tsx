import { Command } from "cmdk";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useDestinations } from "../shell/navigation";
import { Dialog } from "../ui/dialog";
import { KeyCap } from "./key-cap";
import { actionFor, SHORTCUTS } from "./use-shortcut";

const ITEM =
  "flex h-9 cursor-pointer items-center justify-between gap-3 rounded-lg px-2.5 data-[selected=true]:bg-accent-wash";
const GROUP =
  "[&_[cmdk-group-heading]]:px-2.5 [&_[cmdk-group-heading]]:py-1.5 [&_[cmdk-group-heading]]:text-soft [&_[cmdk-group-heading]]:text-xs";

export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const router = useRouter();
  const [search, setSearch] = useState("");
  // The dialog itself gives the focus to cmdk's wrapper, where typing does nothing.
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const destinations = [...Object.values(useDestinations()).flat(), { href: "/account", label: "Account" }];
  const choose = (act?: () => void) => (): void => {
    onClose();
    act?.();
  };
  // Words must really be there: a near miss could be Approve.
  const contains = (value: string, typed: string): number =>
    Number(value.toLowerCase().includes(typed.trim().toLowerCase()));
  return (
    <Dialog title="Do or find something" onClose={onClose}>
      <Command label="Command" filter={contains} vimBindings={false}>
        <Command.Input
          ref={input}
          value={search}
          onValueChange={setSearch}
          placeholder="Type a command, or words from a request"
          className="mb-2 h-10 w-full rounded-lg border border-edge px-2.5 text-base md:text-sm"
        />
        <Command.List className="max-h-80 overflow-y-auto">
          <Command.Group heading="Actions" className={GROUP}>
            {Object.entries(SHORTCUTS)
              .filter(([key]) => actionFor(key))
              .map(([key, label]) => (
                <Command.Item key={key} value={label} onSelect={choose(actionFor(key))} className={ITEM}>
                  {label} <KeyCap name={key} />
                </Command.Item>
              ))}
          </Command.Group>
          <Command.Group heading="Go to" className={GROUP}>
            {destinations.map(({ href, label }) => (
              <Command.Item
                key={href}
                value={label}
                onSelect={choose(() => router.push(href))}
                className={ITEM}
              >
                {label}
              </Command.Item>
            ))}
          </Command.Group>
          {search.trim() && (
            <Command.Group className={GROUP} heading="Requests">
              <Command.Item
                value={`Search for ${search}`}
                onSelect={choose(() =>
                  router.push(`/requests?${new URLSearchParams({ view: "all", q: search })}`),
                )}
                className={ITEM}
              >
                Search for “{search}”
              </Command.Item>
            </Command.Group>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}

import clsx from "clsx";
import type { ReactNode } from "react";

export function Avatar({ name, small }: { name: string; small?: boolean }): ReactNode {
  const words = name.trim().split(/\s+/);
  const initials = [words[0], words.length > 1 ? words.at(-1) : ""]
    .map((word) => [...(word ?? "")][0] ?? "")
    .join("");
  return (
    <span
      aria-hidden
      className={clsx(
        "grid shrink-0 select-none place-items-center whitespace-nowrap rounded-full border bg-raised font-medium text-soft uppercase",
        small ? "size-6 text-[10px]" : "size-8 text-xs",
      )}
    >
      {initials}
    </span>
  );
}
